import type { Invocation } from "../../calls/invocation.ts";
import { compareText } from "../../calls/json.ts";
import { joinWords } from "../../calls/quote.ts";
import type { Db } from "../../db/db.ts";
import { given, sql } from "../../db/sql.ts";
import { patternCategory } from "../../diagnose/category.ts";
import type { MistakeEvidence } from "../../rules/evidence.ts";
import { recountDays } from "./mistake-days.ts";
import { TOTALS } from "./totals.ts";

export function invocationText(invocation: Invocation): string {
  if ("argv" in invocation) return joinWords([invocation.tool, ...invocation.argv.slice(1)]);
  return `${invocation.name} ${JSON.stringify(invocation.input)}`;
}

function commonest(values: (string | null | undefined)[]): string | null {
  const counts = new Map<string, number>();
  for (const value of values) if (typeof value === "string") counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a, m], [b, n]) => n - m || compareText(a, b))[0]?.[0] ?? null;
}

function portrait(mistakes: MistakeEvidence[]) {
  const replacement = commonest(mistakes.map((mistake) => mistake.fix?.replacement));
  const examples = mistakes.map(({ kind, line, invocation, fix }) => ({
    // Broken quoting shows only in the line as written.
    wrong: kind === "escaping" && line ? line : invocationText(invocation),
    fix: fix && invocationText(fix.invocation),
    rank: fix ? Number(fix.replacement !== replacement) : 2,
  }));
  const [example] = examples.sort((a, b) => a.rank - b.rank || a.wrong.length - b.wrong.length);
  return {
    kind: commonest(mistakes.map((mistake) => mistake.kind)),
    command: commonest(mistakes.map((mistake) => mistake.fingerprint.command)),
    param: commonest(mistakes.map((mistake) => mistake.fingerprint.param)),
    token: commonest(mistakes.map((mistake) => mistake.token)),
    category: patternCategory(mistakes.map((mistake) => mistake.category)),
    replacement,
    wrong: example?.wrong,
    fix: example?.fix ?? null,
  };
}

/** A reviewed pattern whose mistakes a change of names took to this tool follows them, with those merged into it. */
async function adoptPatterns(db: Db, toolId: string, ids: string[]): Promise<void> {
  await db.run(sql`
    WITH strays AS MATERIALIZED (SELECT id, tool_id FROM patterns WHERE id = ANY(${ids}) AND tool_id <> ${toolId})
    UPDATE patterns p SET tool_id = ${toolId} FROM strays s
    WHERE coalesce(p.merged_into_id, p.id) = s.id
      AND (SELECT bool_and(m.tool_id <> s.tool_id) FROM mistakes m WHERE m.pattern_id = s.id)`);
}

/** Brings the totals, and the wrong and right spellings, of one tool's patterns up to date. */
export async function summarisePatterns(db: Db, toolId: string, mistakes: MistakeEvidence[]): Promise<void> {
  const byPattern = new Map<string, MistakeEvidence[]>();
  for (const mistake of mistakes) {
    if (!byPattern.get(mistake.pattern)?.push(mistake)) byPattern.set(mistake.pattern, [mistake]);
  }
  await adoptPatterns(db, toolId, [...byPattern.keys()]);

  // Examples quote logs, so they go when their evidence does.
  await db.run(sql`
    UPDATE patterns p SET (count, sessions, retries, wasted, tokens, duration_ms, estimated, first_seen, last_seen) =
      (SELECT ${TOTALS} FROM mistakes m WHERE pattern_id = p.id),
      wrong = CASE WHEN written THEN wrong ELSE '' END, fix = CASE WHEN written THEN fix END
    WHERE tool_id = ${toolId}`);

  const portraits = [...byPattern].map(([id, own]) => ({ id, ...portrait(own) }));
  await db.run(sql`
    UPDATE patterns p SET kind = given.kind, command = given.command, param = given.param, token = given.token,
      category = given.category, replacement = given.replacement, wrong = given.wrong, fix = given.fix
    FROM ${given(portraits, {
      id: ["text", (row) => row.id],
      kind: ["text", (row) => row.kind],
      command: ["text", (row) => row.command],
      param: ["text", (row) => row.param],
      token: ["text", (row) => row.token],
      category: ["text", (row) => row.category],
      replacement: ["text", (row) => row.replacement],
      wrong: ["text", (row) => row.wrong],
      fix: ["text", (row) => row.fix],
    })} WHERE p.id = given.id`);
  await recountDays(db, [...byPattern.keys()], [toolId]);
}
