import { pipeline } from "node:stream";
import { createGzip } from "node:zlib";
import type { Db } from "../../db/db.ts";
import { joinSql, sql, trusted } from "../../db/sql.ts";
import { writeAudit } from "../change.ts";
import { authorise, type Context } from "../context.ts";
import type { Header, Line } from "./format.ts";
import { saveFile } from "./save-file.ts";
import { EVIDENCE, listTables, quoted, TRANSIENT } from "./tables.ts";

const FETCH = trusted("FETCH 500 FROM backup");

const line = (value: Header | Line): string => `${JSON.stringify(value)}\n`;

async function* dump(db: Db, evidence: boolean): AsyncGenerator<string> {
  const applied = await db.rows<{ name: string }>(
    sql`SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1`,
  );
  yield line({
    sancho: "backup",
    format: 1,
    createdAt: new Date().toISOString(),
    migrations: applied.map(({ name }) => name),
    evidence,
    lastChange: (await db.prisma.audit.aggregate({ _max: { id: true } }))._max.id ?? 0,
  });
  let total = 0;
  for (const { name, columns } of await listTables(db)) {
    if (TRANSIENT.includes(name) || (!evidence && EVIDENCE.includes(name))) continue;
    yield line({ table: name, columns: columns.map((column) => column.name) });
    const values = columns.map((column) => sql`${quoted(column.name)}::text`);
    await db.run(sql`DECLARE backup NO SCROLL CURSOR FOR
      SELECT array_to_json(ARRAY[${joinSql(values, ", ")}])::text AS line FROM ${quoted(name)}`);
    for (;;) {
      const rows = await db.rows<{ line: string }>(FETCH);
      if (rows.length === 0) break;
      total += rows.length;
      yield rows.map((row) => `${row.line}\n`).join("");
    }
    await db.run(sql`CLOSE backup`);
  }
  yield line({ end: total });
}

/** Writes the database as it was at one moment, while others go on changing it. */
export function writeSnapshot(
  database: Db,
  path: string,
  { evidence }: { evidence: boolean },
): Promise<void> {
  return database.transaction(async (db) => {
    await db.run(sql`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL DateStyle = ISO`);
    // A failure reaches whoever reads the gzip stream.
    await saveFile(
      path,
      pipeline(dump(db, evidence), createGzip({ level: 3 }), () => {}),
    );
  });
}

export async function backUp(context: Context, path: string): Promise<void> {
  authorise(context, "admin");
  await writeSnapshot(context.db, path, { evidence: true });
  await writeAudit(context.db, context.actor, [{ action: "backup.create", subject: "backup", detail: {} }]);
}
