import type { Db } from "../../db/db.ts";
import { listMigrations, type Migration, migrate } from "../../db/migrate.ts";
import { joinSql, type Sql, sql, trusted } from "../../db/sql.ts";
import { isSanchoError, SanchoError } from "../../errors.ts";
import { change } from "../change.ts";
import { authorise, type Context } from "../context.ts";
import { damaged, readHeader, readLines } from "./format.ts";
import { listTables, quoted, quotedNames, type Table, TRANSIENT } from "./tables.ts";

const BATCH_CHARACTERS = 2_000_000;

/** Merely starting a server makes the catalog's row; anything that a person did also leaves an audit row. */
const MADE_BY_STARTING = ["catalog", ...TRANSIENT];

type Row = (string | null)[];

export interface Restored {
  /** When the backup was made. */
  createdAt: string;
  rows: number;
  /** False for an automatic backup, which holds no calls. */
  evidence: boolean;
}

async function dropIfEmpty(db: Db): Promise<void> {
  const tables = await listTables(db);
  const all = quotedNames(tables);
  await db.run(sql`LOCK TABLE ${all} IN SHARE MODE`);
  for (const { name } of tables.filter((table) => !MADE_BY_STARTING.includes(table.name))) {
    if ((await db.run(sql`SELECT 1 FROM ${quoted(name)} LIMIT 1`)) > 0) {
      throw new SanchoError(
        "conflict",
        `This database is not empty (it has rows in ${name}); restore into a new SANCHO_HOME or a new database.`,
      );
    }
  }
  await db.run(sql`DROP TABLE ${all}, _prisma_migrations`);
}

/** So that tables load in any order. Adding the keys again checks every row. */
async function withoutForeignKeys<Result>(
  db: Db,
  tables: Table[],
  work: () => Promise<Result>,
): Promise<Result> {
  const keys = await db.rows<{ drop: string; add: string }>(sql`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
    FROM pg_constraint WHERE contype = 'f' AND conrelid::regclass::text = ANY(${tables.map((table) => table.name)})`);
  await db.run(trusted(keys.map((key) => key.drop).join(";")));
  const result = await work();
  await db.run(trusted(keys.map((key) => key.add).join(";")));
  return result;
}

function insert({ name, columns }: Table, rows: Row[]): Sql {
  const names = quotedNames(columns);
  const typed = columns.map((column) => sql`${quoted(column.name)}::${trusted(column.type)}`);
  const arrays = columns.map((_column, index) => sql`${rows.map((row) => row[index])}::text[]`);
  return sql`INSERT INTO ${quoted(name)} (${names})
    SELECT ${joinSql(typed, ", ")} FROM unnest(${joinSql(arrays, ", ")}) AS given(${names})`;
}

/** The file chooses among the schema's own names; none of its text becomes SQL. */
function findTable(tables: Table[], name: string, columns: string[]): Table {
  const known = tables.find((table) => table.name === name)?.columns ?? [];
  const found = columns.flatMap((column) => known.filter((each) => each.name === column));
  if (found.length === 0 || found.length !== columns.length) throw damaged();
  return { name, columns: found };
}

async function loadRows(db: Db, tables: Table[], path: string): Promise<number> {
  let table: Table | undefined;
  let batch: Row[] = [];
  let characters = 0;
  let total = 0;
  let promised: number | undefined;
  for await (const line of readLines(path)) {
    if (Array.isArray(line)) {
      if (line.length !== table?.columns.length) throw damaged();
      batch.push(line);
      for (const value of line) characters += 8 + (value?.length ?? 0);
      if (characters < BATCH_CHARACTERS) continue;
    }
    if (table && batch.length > 0) total += await db.run(insert(table, batch));
    [batch, characters] = [[], 0];
    if ("table" in line) table = findTable(tables, line.table, line.columns);
    if ("end" in line) [table, promised] = [undefined, line.end];
  }
  if (total !== promised) throw damaged();
  return total;
}

async function advanceSequences(db: Db, tables: Table[]): Promise<void> {
  for (const table of tables) {
    for (const { name, sequence } of table.columns.filter((column) => column.sequence))
      await db.run(sql`SELECT setval(${sequence}, max(${quoted(name)})) FROM ${quoted(table.name)}`);
  }
}

/** Postgres's classes for a bad value and a broken constraint: here they can only come from the file. */
function blameFile(error: unknown): never {
  const { code } = (isSanchoError(error) ? (error.cause ?? {}) : error) as { code?: unknown };
  throw /^2[23]/.test(String(code)) ? damaged(error) : error;
}

/**
 * Rebuilds the schema as it was when the backup was made, loads the rows, and migrates onward. It is
 * one transaction, so a failure changes nothing.
 */
export async function restore(
  context: Context,
  path: string,
  migrations: Migration[] = listMigrations(),
): Promise<Restored> {
  authorise(context, "admin");
  const { createdAt, evidence, migrations: had } = await readHeader(path);
  const earlier = migrations.filter(({ name }) => had.includes(name));
  if (earlier.length !== had.length)
    throw new SanchoError("conflict", "This backup was made by a newer Sancho; upgrade to restore it.");
  return change(context, async (db, audit) => {
    await dropIfEmpty(db);
    await migrate(db, earlier);
    const tables = await listTables(db);
    const rows = await withoutForeignKeys(db, tables, () => loadRows(db, tables, path)).catch(blameFile);
    await advanceSequences(db, tables);
    await migrate(db, migrations);
    // Call ids go on from the highest that is here.
    await db.run(
      sql`UPDATE releases SET last_call_id = least(last_call_id, (SELECT coalesce(max(id), 0) FROM calls))`,
    );
    // The patterns' counts are of calls that are no longer here.
    if (!evidence) {
      await db.run(sql`UPDATE patterns SET stale = true, sessions = 0`);
      await db.run(sql`UPDATE tools SET stale_since = now(), changes = changes + 1`);
    }
    await db.run(sql`ANALYZE ${quotedNames(await listTables(db))}`);
    audit("backup.restore", "backup", { createdAt });
    return { createdAt, rows, evidence };
  });
}
