import type { Db } from "../../db/db.ts";
import { insertRows, type Sql, sql } from "../../db/sql.ts";

/** A call's id, an invocation's index in it, and how many calls it stands for. */
export type WorkingEntry = [callId: number, index: number, count: number];

/** The invocations of one outline that worked in a stretch of a session. */
export interface WorkingCalls {
  sessionId: string;
  toolId: string;
  outline: string;
  /** The one with the least key, so that the same calls give the same example in any order. */
  first: { key: string; entry: WorkingEntry };
  calls: WorkingEntry[];
}

/** Runs a statement on `working_calls`, and adds the rows that it wrote to their tally or takes them out. */
const tallied = (statement: Sql, sign: 1 | -1): Sql => sql`
  WITH written AS (${statement} RETURNING tool_id, outline, count)
  INSERT INTO working_outlines AS o (tool_id, outline, count)
  SELECT tool_id, outline, ${sign}::int * sum(count) FROM written GROUP BY 1, 2
  ON CONFLICT (tool_id, outline) DO UPDATE SET count = o.count + excluded.count`;

export async function deleteWorkingCalls(db: Db, where: Sql): Promise<void> {
  const left = await db.rows<{ toolId: string; outline: string; count: number }>(sql`
    ${tallied(sql`DELETE FROM working_calls WHERE ${where}`, -1)} RETURNING tool_id AS "toolId", outline, count`);
  const none = left.filter(({ count }) => count === 0);
  if (none.length === 0) return;
  await db.run(sql`DELETE FROM working_outlines WHERE count = 0
    AND tool_id = ANY(${none.map(({ toolId }) => toolId)}) AND outline = ANY(${none.map(({ outline }) => outline)})`);
}

export async function saveWorkingCalls(db: Db, rows: WorkingCalls[]): Promise<void> {
  const insert = insertRows("working_calls", rows, {
    session_id: ["text", (row) => row.sessionId],
    call_id: ["int", (row) => row.first.entry[0]],
    ordinal: ["int", (row) => row.first.entry[1]],
    call_key: ["text", (row) => row.first.key],
    tool_id: ["text", (row) => row.toolId],
    outline: ["text", (row) => row.outline],
    count: ["int", (row) => row.calls.length],
    calls: ["json", (row) => row.calls],
  });
  await db.run(tallied(insert, 1));
}
