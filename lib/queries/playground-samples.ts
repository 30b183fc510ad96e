import { type Sql, sql } from "../db/sql.ts";
import type { StoredMistake } from "../services/diagnosis/stored-mistake.ts";
import { invocationText } from "../services/patterns/summarise.ts";
import { query } from "./query.ts";

/** A logged mistake, as the playground's fields. */
export type Sample = Record<"form" | "line" | "name" | "input" | "output", string>;

const SHOWN = 8;

function sampleOf({ kind, line, invocation, error, silent }: StoredMistake): Sample {
  const blank = { form: "", line: "", name: "", input: "", output: !silent && kind === "other" ? error : "" };
  if ("argv" in invocation)
    return { ...blank, line: (kind === "escaping" && line) || invocationText(invocation) };
  const { tool, name, input } = invocation;
  return {
    ...blank,
    form: "json",
    name: `${tool}/${name}`,
    input: typeof input === "string" ? input : JSON.stringify(input, null, 2),
  };
}

/** One mistake of each of the busiest patterns: first the pattern named, then those that rules cover. */
export const playgroundSamples = query(async (db, pattern: string | null): Promise<Sample[]> => {
  const order: Sql = sql`p.id = ${pattern ?? ""} DESC, p.status = 'covered' DESC, p.sessions DESC, p.id`;
  const rows = await db.rows<{ detail: StoredMistake }>(sql`
    SELECT m.detail FROM (SELECT * FROM patterns p WHERE count > 0 ORDER BY ${order} LIMIT ${SHOWN}) p
    CROSS JOIN LATERAL (SELECT detail FROM mistakes WHERE pattern_id = p.id AND detail IS NOT NULL ORDER BY time DESC LIMIT 1) m
    ORDER BY ${order}`);
  return [
    ...new Map(
      rows.map(({ detail }) => sampleOf(detail)).map((each) => [JSON.stringify(each), each]),
    ).values(),
  ];
});
