import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { currentSchema, schemaDiff } from "../../scripts/schema-diff.ts";
import { tempDir } from "../testing/cli.ts";
import { startEmbedded } from "./embedded.ts";
import { tryLock } from "./lock.ts";
import { listMigrations, migrate } from "./migrate.ts";
import { dbOnPool } from "./pool.ts";
import { insertRows, sql, trusted } from "./sql.ts";

describe("the embedded database", () => {
  let connections;
  let db;
  beforeAll(async () => {
    connections = await startEmbedded(join(tempDir(), "database"));
    db = dbOnPool(connections.pool);
    await migrate(db);
  });
  afterAll(() => connections.close());

  const audit = (subjects) =>
    insertRows("audit", subjects, {
      actor_id: ["text", () => "a"],
      actor: ["text", () => "a"],
      action: ["text", () => "test"],
      subject: ["text", (subject) => subject],
    });

  test("the migrations give exactly the Prisma schema", async () => {
    const describeSchema = (schema) =>
      db.rows(sql`
        SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable, replace(column_default, ${`${schema}.`}, '')) AS fact
        FROM information_schema.columns WHERE table_schema = ${schema} AND table_name <> '_prisma_migrations'
        UNION ALL SELECT replace(indexdef, ${`${schema}.`}, '') FROM pg_indexes
        WHERE schemaname = ${schema} AND tablename <> '_prisma_migrations'
        UNION ALL SELECT conname || replace(pg_get_constraintdef(oid), ${`${schema}.`}, '') FROM pg_constraint
        WHERE connamespace = ${schema}::regnamespace AND contype = 'f' ORDER BY 1`);
    const script = await schemaDiff(null, currentSchema(), connections.pool);
    await db.transaction((inner) =>
      inner.run(trusted(`CREATE SCHEMA wanted; SET LOCAL search_path = wanted; ${script}`)),
    );
    const wanted = await describeSchema("wanted");
    expect(wanted.length).toBeGreaterThan(100);
    expect(await describeSchema("public")).toEqual(wanted);
  });

  test("a migration that fails leaves nothing behind", async () => {
    const broken = { name: "99999999999999_broken", script: "CREATE TABLE half (id int); SELECT nothing" };
    await expect(migrate(db, [...listMigrations(), broken])).rejects.toThrow("nothing");
    expect(await db.rows(sql`SELECT to_regclass('half')::text AS found`)).toEqual([{ found: null }]);
  });

  test("a database from a newer Sancho is refused", async () => {
    await expect(migrate(db, [])).rejects.toThrow("made by a newer Sancho");
  });

  test("Prisma and raw SQL share a transaction, and roll back together", async () => {
    const attempt = db.transaction(async (inner) => {
      await inner.run(audit(["undone"]));
      expect(await inner.prisma.audit.count({ where: { subject: "undone" } })).toBe(1);
      throw new Error("changed my mind");
    });
    await expect(attempt).rejects.toThrow("changed my mind");
    expect(await db.prisma.audit.count({ where: { subject: "undone" } })).toBe(0);
  });

  test("transactions, plain queries and errors interleave without losing a write", async () => {
    const subjects = Array.from({ length: 30 }, (_, index) => `'); DROP TABLE audit; -- "{${index}}" \\`);
    await Promise.all(
      subjects.flatMap((subject) => [
        db.transaction((inner) => inner.run(audit([subject]))),
        expect(db.run(sql`SELECT 1 / ${0}::int`)).rejects.toThrow("division by zero"),
      ]),
    );
    const rows = await db.rows(sql`SELECT subject FROM audit`);
    expect(rows.map((row) => row.subject).sort()).toEqual(subjects.sort());
  });
});

describe("the lock", () => {
  test("of many takers at once, one wins, and the next wins once it lets go", async () => {
    const folder = tempDir();
    const held = (await Promise.all(Array.from({ length: 20 }, () => tryLock(folder)))).filter(Boolean);
    expect(held).toHaveLength(1);
    expect(await tryLock(folder)).toBeNull();
    held[0].release();
    const next = await tryLock(folder);
    expect(next).not.toBeNull();
    next.release();
  });

  test("heals after its holder is killed, in a folder too long for a socket's path", async () => {
    const folder = join(tempDir(), "deep".repeat(30));
    const hold = `const { tryLock } = await import(${JSON.stringify(import.meta.dirname)} + "/lock.ts");
      console.log(Boolean(await tryLock(process.argv[1]))); setInterval(() => {}, 1000);`;
    const holder = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", hold, folder]);
    expect(String((await once(holder.stdout, "data"))[0])).toContain("true");
    expect(await tryLock(folder)).toBeNull();
    holder.kill("SIGKILL");
    await once(holder, "exit");
    const healed = await tryLock(folder);
    expect(healed).not.toBeNull();
    healed.release();
  });
});
