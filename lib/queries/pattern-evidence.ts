import type { Call } from "../calls/call.ts";
import { sql } from "../db/sql.ts";
import type { Cost } from "../diagnose/mistake.ts";
import type { Mistake } from "../generated/prisma/client.ts";
import type { Filter } from "./filter.ts";
import { mistakeCondition } from "./narrowing.ts";
import { clip, type Example, type ExampleRow, exampleOf } from "./pattern-examples.ts";
import { query } from "./query.ts";

interface Attempt {
  id: number;
  text: string;
  status: Call["status"];
  /** It cleared the mistake. */
  fix: boolean;
}

export interface Evidence extends Example, Cost, Pick<Mistake, "ordinal" | "time" | "model" | "harness"> {
  session: string;
  /** The calls spent on it, in order. */
  attempts: Attempt[];
}

type Row = ExampleRow & Omit<Evidence, keyof Example | "attempts"> & Pick<Mistake, "chain" | "fixCallId">;

const SIZE = 5;
const ORDER = sql`m.fix_call_id IS NULL, m.time DESC NULLS LAST, m.call_id, m.ordinal`;

/** One page of a pattern's mistakes: those with a fix first, and of those the latest. */
export const patternEvidence = query(async (db, id: string, filter: Filter, asked: number) => {
  const where = sql`m.pattern_id = ${id} AND m.detail IS NOT NULL AND ${mistakeCondition(filter)}`;
  const [{ total = 0 } = {}] = await db.rows<{ total: number }>(
    sql`SELECT count(*) AS total FROM mistakes m WHERE ${where}`,
  );
  const page = Math.max(1, Math.min(asked, Math.ceil(total / SIZE)));
  const rows = await db.rows<Row>(sql`
    SELECT m.call_id AS "callId", m.ordinal, m.session_id AS "sessionId", s.name AS session, m.time, m.model, m.harness,
      m.retries, m.wasted, m.tokens, m.duration_ms AS "durationMs", m.estimated,
      m.chain, m.fix_call_id AS "fixCallId", m.detail, c.commands AS "fixLines"
    FROM (SELECT * FROM mistakes m WHERE ${where} ORDER BY ${ORDER} LIMIT ${SIZE} OFFSET ${(page - 1) * SIZE}) m
    JOIN sessions s ON s.id = m.session_id LEFT JOIN calls c ON c.id = m.fix_call_id ORDER BY ${ORDER}`);
  const calls = await db.prisma.call.findMany({
    where: { id: { in: rows.flatMap((row) => row.chain) } },
    select: { id: true, commands: true, name: true, input: true, status: true },
  });
  const evidence = rows.map((row): Evidence => {
    const { chain, fixCallId, detail, fixLines, ...facts } = row;
    const attempts = chain
      .flatMap((step) => calls.find((call) => call.id === step) ?? [])
      .map(({ id, commands, name, input, status }) => ({
        id,
        text: clip((commands as string[]).join("\n") || `${name} ${JSON.stringify(input)}`),
        status: status as Call["status"],
        fix: id === fixCallId,
      }));
    return { ...facts, ...exampleOf(row), attempts };
  });
  return { evidence, total, page, size: SIZE };
});
