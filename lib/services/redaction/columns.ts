import { isObject, type Json, type JsonObject } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { type Sql, sql, trusted } from "../../db/sql.ts";

export type Clean = (text: string) => string;

export interface Quoting {
  table: string;
  columns: string[];
  /** The rows that came from logs. */
  where?: string;
}

export const DECISIONS: Quoting = { table: "decisions", columns: ["call", "rewritten", "steps"] };

/** Gives the same value where nothing changed. Keys that are plain words may be Sancho's own, and stay. */
export function cleanJson(value: Json, clean: Clean): Json {
  const visit = (each: Json): Json => {
    if (typeof each === "string") return clean(each);
    if (Array.isArray(each)) return each.map(visit);
    if (!isObject(each)) return each;
    return Object.fromEntries(
      Object.entries(each).map(([key, item]) => [/^[a-z]+$/i.test(key) ? key : clean(key), visit(item)]),
    );
  };
  const cleaned = visit(value);
  return JSON.stringify(cleaned) === JSON.stringify(value) ? value : cleaned;
}

/** `db` is a transaction. */
export async function redactColumns(
  db: Db,
  { table, columns, where = "true" }: Quoting,
  clean: Clean,
  only: Sql = sql`true`,
): Promise<void> {
  const listed = trusted(columns.map((column) => `'${column}', ${column}`).join(", "));
  await db.run(sql`DECLARE quoting NO SCROLL CURSOR FOR
    SELECT ctid::text AS place, json_build_object(${listed}) AS cells FROM ${trusted(table)}
    WHERE (${trusted(where)}) AND ${only}`);
  for (;;) {
    const rows = await db.rows<{ place: string; cells: JsonObject }>(trusted("FETCH 200 FROM quoting"));
    if (rows.length === 0) break;
    for (const { place, cells } of rows) {
      const changed = Object.entries(cells)
        .map(([column, cell]) => [column, cleanJson(cell, clean)] as const)
        .filter(([column, cell]) => cell !== cells[column]);
      if (changed.length === 0) continue;
      const names = trusted(changed.map(([column]) => column).join(", "));
      await db.run(sql`UPDATE ${trusted(table)} SET (${names}) = (SELECT ${names}
          FROM json_populate_record(NULL::${trusted(table)}, ${JSON.stringify(Object.fromEntries(changed))}::json))
        WHERE ctid = ${place}::tid`);
    }
  }
  await db.run(sql`CLOSE quoting`);
}
