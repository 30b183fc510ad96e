import pg from "pg";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { routes } from "../api/routes.ts";
import { randomId } from "../digest.ts";
import { startBackground } from "../services/background.ts";
import { isUnattended } from "../services/workers.ts";
import { workbench } from "../testing/database.ts";
import { DESK_CALLS } from "../testing/desk-log.ts";
import { createPostgres, postgresUrl, runOn } from "../testing/postgres.ts";
import { openPostgres } from "./open.ts";
import { sql } from "./sql.ts";

async function open(url) {
  const database = await openPostgres(url);
  onTestFinished(database.close);
  return workbench(database);
}

test.each([
  ["", "plain"],
  ["sslmode=disable", "plain"],
  ["sslmode=no-verify", "unchecked"],
  ...["verify-full", "verify-ca", "require", "prefer", "allow"].map((mode) => [`sslmode=${mode}`, "checked"]),
  [`sslrootcert=${import.meta.filename}`, "checked"],
])("the driver reads ?%s as the manual says: %s", (query, expected) => {
  vi.stubEnv("PGSSLMODE", "");
  vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const { ssl } = new pg.Client({ connectionString: `postgres://localhost/sancho?${query}` });
  const checked = ssl.rejectUnauthorized !== false && !ssl.checkServerIdentity;
  expect(ssl ? (checked ? "checked" : "unchecked") : "plain").toBe(expected);
});

test("a certificate that is not there is named", async () => {
  await expect(openPostgres("postgres://localhost/sancho?sslrootcert=/no/ca.pem")).rejects.toMatchObject({
    code: "unavailable",
    message: expect.stringContaining("/no/ca.pem"),
  });
});

describe.skipIf(!postgresUrl)("Postgres as teams have it", () => {
  test("a role is told the grant that it lacks, and then needs only a schema of its own", async () => {
    const [owner, role] = [await createPostgres(), randomId("role").toLowerCase()];
    await runOn(owner, `CREATE ROLE ${role} LOGIN PASSWORD 'secret'; CREATE SCHEMA "Our Team"`);
    onTestFinished(() => runOn(owner, `DROP OWNED BY ${role}; DROP ROLE ${role}`));
    const url = Object.assign(new URL(owner), { username: role, password: "secret" }).href;
    await expect(openPostgres(url)).rejects.toThrow(`GRANT USAGE, CREATE ON SCHEMA "public" TO "${role}";`);
    await expect(openPostgres(`${url}?schema=absent`)).rejects.toThrow("GRANT CREATE ON DATABASE");
    for (const [path, grant] of [
      ['"$user", absent, "Our Team", public', 'USAGE, CREATE ON SCHEMA "Our Team"'],
      ['"Our Team"', 'USAGE, CREATE ON SCHEMA "Our Team"'],
      ["absent", "CREATE ON DATABASE"],
    ]) {
      await runOn(owner, `ALTER ROLE ${role} SET search_path = ${path}`);
      await expect(openPostgres(url)).rejects.toThrow(`GRANT ${grant} `);
    }
    await runOn(owner, `GRANT USAGE, CREATE ON SCHEMA "Our Team" TO ${role}`);
    await expect(openPostgres(`${url}?schema=pg_own`)).rejects.toThrow("name another");
    await (await open(`${url}?schema=Our%20Team`)).send(DESK_CALLS);

    // With nothing to migrate, it needs no CREATE at all.
    await runOn(
      owner,
      `REVOKE CREATE ON SCHEMA "Our Team" FROM ${role}; ALTER ROLE ${role} SET search_path = "Our Team"`,
    );
    const sancho = await open(url);
    expect(await sancho.catalog()).toHaveLength(4);
    const { _min } = await sancho.db.prisma.call.aggregate({ _min: { time: true } });
    const [{ time }] = await sancho.db.rows(sql`SELECT min(time) AS time FROM calls`);
    expect([_min.time, time]).toEqual(Array(2).fill(new Date("2024-03-04T10:00:00Z")));
  });

  test("`?schema=` does not hide the data of a Sancho that ignored it", async () => {
    const url = await createPostgres();
    await runOn(
      url,
      "CREATE TABLE _prisma_migrations AS SELECT '20261225154504_mistake_days' AS migration_name",
    );
    await expect(openPostgres(`${url}?schema=sancho`)).rejects.toThrow("kept its data in the schema public");
  });

  test("an import says that no worker is running, until one is", async () => {
    const url = `${await createPostgres()}?schema=fresh`;
    vi.stubEnv("DATABASE_URL", url);
    const { context, db } = await open(url);
    const { id } = await routes["POST /imports"](context, { label: "logs" });
    const finish = () => routes["POST /imports/{id}/finish"](context, { id });
    expect(await finish()).toMatchObject({ status: "diagnosing", unattended: true });
    const background = startBackground(db, { work: true });
    onTestFinished(background.stop);
    await expect.poll(finish, { timeout: 30_000 }).toMatchObject({ status: "done" });
    await expect.poll(() => isUnattended(db), { timeout: 30_000 }).toBe(false);
  });
});
