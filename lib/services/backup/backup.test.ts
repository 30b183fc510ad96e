import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { listMigrations } from "../../db/migrate.ts";
import { sql, trusted } from "../../db/sql.ts";
import { sancho as cli, tempDir } from "../../testing/cli.ts";
import { onEachDatabase, openTestDatabase, workbench } from "../../testing/database.ts";
import { DESK_CALLS, WRONG } from "../../testing/desk-log.ts";
import { postgresUrl } from "../../testing/postgres.ts";
import { startServer } from "../../testing/server.ts";
import { clientOf } from "../../testing/team.ts";
import { restore } from "./restore.ts";
import { EVIDENCE, listTables, TRANSIENT } from "./tables.ts";
import { backUp } from "./write.ts";

const AWKWARD = 'line\nbreak \u2028 "quoted" \\N {a,b} 🐴';

async function fill(sancho) {
  await sancho.send([
    ...DESK_CALLS,
    { session: AWKWARD, command: "echo", output: AWKWARD, project: AWKWARD },
  ]);
  await sancho.api("POST /projects/merge", { names: ["api"], into: AWKWARD });
  await sancho.api("POST /rules/approve", { recommended: true });
  await sancho.api("POST /releases", { note: AWKWARD });
  await sancho.api("POST /admins", { email: "ada@example.com", name: "Ada", password: "long enough" });
}

/** Every row of every table, read by another road than the backup's. */
async function contents(db) {
  const all = {};
  for (const { tablename: name } of await db.rows(
    sql`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`,
  )) {
    if (name === "_prisma_migrations") continue;
    const rows = await db.rows(trusted(`SELECT * FROM "${name}"`));
    all[name] = rows
      .filter((row) => !row.action?.startsWith("backup."))
      .map((row) => JSON.stringify(row))
      .sort();
  }
  return all;
}

onEachDatabase("a backup", (source) => {
  test("restored into the other kind of database gives the same rows, catalog and bundle", async () => {
    const file = join(tempDir(), "backup.gz");
    await fill(source);
    await backUp(source.context, file);
    const other = postgresUrl && source.db.kind === "embedded" ? "postgres" : "embedded";
    const target = workbench(await openTestDatabase(other));
    onTestFinished(target.db.close);
    await restore(target.context, file);

    expect(await contents(target.db)).toEqual(await contents(source.db));
    expect(await target.catalog()).toEqual(await source.catalog());
    const { text } = await target.api("GET /releases/export");
    expect(JSON.parse(text).rules).not.toEqual([]);
    expect(text).toBe((await source.api("GET /releases/export")).text);
    expect(await target.send([{ session: "later", ...WRONG }])).toMatchObject({ newCalls: 1 });
    expect(await target.api("POST /releases")).toMatchObject({ version: 2 });
    await expect(restore(target.context, file)).rejects.toThrow("not empty");
  });
});

describe("restoring", () => {
  const file = join(tempDir(), "backup.gz");
  let sancho;
  beforeAll(async () => {
    const kind = postgresUrl ? "postgres" : "embedded";
    const source = workbench(await openTestDatabase(kind));
    await fill(source);
    await backUp(source.context, file).finally(source.db.close);
    sancho = workbench(await openTestDatabase(kind));
    return sancho.db.close;
  });

  const flipped = (bytes, at) =>
    Buffer.from(bytes).fill(bytes.at(at) ^ 1, bytes.length + at, bytes.length + at + 1);
  const edited = (from, to) => (bytes) => gzipSync(String(gunzipSync(bytes)).replace(from, to));
  test.each([
    ["cut short", (bytes) => bytes.subarray(0, -200), "damaged"],
    ["with a wrong checksum", (bytes) => flipped(bytes, -6), "damaged"],
    ["with a row missing", edited(/\n\[.*"release\.publish".*/, ""), "damaged"],
    ["with a bad value", edited(/\n\["1",/, '\n["one",'), "damaged"],
    ["naming another table", edited('"table":"audit"', '"table":"pg_class"'), "damaged"],
    ["that is no backup", () => "hello", "damaged"],
    ["from a newer Sancho", edited('"migrations":[', '"migrations":["2999_later",'), "newer Sancho"],
  ])("a file %s changes nothing", async (_title, spoil, message) => {
    await sancho.api("GET /settings");
    const before = await contents(sancho.db);
    writeFileSync(`${file}.bad`, spoil(readFileSync(file)));
    await expect(restore(sancho.context, `${file}.bad`)).rejects.toThrow(message);
    expect(await contents(sancho.db)).toEqual(before);
  });

  test("every table is known to the backup, and every table that it names exists", async () => {
    const names = (await listTables(sancho.db)).map(({ name }) => name);
    expect(names.toSorted()).toEqual(Object.keys(await contents(sancho.db)).sort());
    expect(names).toEqual(expect.arrayContaining([...EVIDENCE, ...TRANSIENT]));
  });

  test("into a later Sancho runs the later migrations over the old rows", async () => {
    const script = "ALTER TABLE releases RENAME note TO remark; UPDATE releases SET author = upper(author)";
    await restore(sancho.context, file, [...listMigrations(), { name: "2999_later", script }]);
    expect(await sancho.db.rows(sql`SELECT author, remark FROM releases`)).toEqual([
      { author: "OWNER", remark: AWKWARD },
    ]);
  });
});

test("the embedded database's own backup outlives it, and restores into a running dashboard", async () => {
  const home = tempDir();
  const env = { SANCHO_HOME: home };
  writeFileSync(
    join(home, "rules.yaml"),
    "rules:\n  - {type: ignore, tool: desk, command: list, param: --no-pager}\n",
  );
  expect(await cli(["rules", "import", join(home, "rules.yaml"), "--approve"], { env })).toMatchObject({
    code: 0,
  });
  rmSync(join(home, "database"), { recursive: true });
  const newest = (folder) =>
    join(
      folder,
      "backups",
      readdirSync(join(folder, "backups")).find((name) => name.endsWith(".gz")),
    );

  const server = await startServer();
  onTestFinished(() => server.stop());
  expect(await server.json("restore", newest(home))).toMatchObject({ evidence: false });
  expect(await clientOf(server.url).ok("POST /releases", { note: "kept safe" })).toEqual({
    version: 1,
    rules: 1,
  });
  await expect
    .poll(() => String(gunzipSync(readFileSync(newest(join(server.home, "sancho"))))), { timeout: 30_000 })
    .toContain("kept safe");
});
