import type { Invocation } from "../../calls/invocation.ts";
import { compareText } from "../../calls/json.ts";
import { joinWords } from "../../calls/quote.ts";
import type { Db } from "../../db/db.ts";
import { given, sql } from "../../db/sql.ts";
import { patternCategory } from "../../diagnose/category.ts";
import { groupBy } from "../../memo.ts";
import type { MistakeEvidence } from "../../rules/evidence.ts";
import { countOf } from "../../rules/tally.ts";
import { sampleMistakes } from "../rules/evidence.ts";
import { recountDays } from "./mistake-days.ts";

export function invocationText(invocation: Invocation): string {
  if ("argv" in invocation) return joinWords([invocation.tool, ...invocation.argv.slice(1)]);
  return `${invocation.name} ${JSON.stringify(invocation.input)}`;
}

function portrait(mistakes: MistakeEvidence[]) {
  const commonest = (read: (mistake: MistakeEvidence) => string | null | undefined): string | null => {
    const groups = [...groupBy(mistakes, read)];
    const counts = groups.flatMap(([value, own]) =>
      typeof value === "string" ? { value, count: countOf(own) } : [],
    );
    return counts.sort((a, b) => b.count - a.count || compareText(a.value, b.value))[0]?.value ?? null;
  };
  const replacement = commonest((mistake) => mistake.fix?.replacement);
  const examples = mistakes.map(({ kind, line, invocation, fix }) => ({
    // Broken quoting shows only in the line as written.
    wrong: kind === "escaping" && line ? line : invocationText(invocation),
    fix: fix && invocationText(fix.invocation),
    rank: fix ? Number(fix.replacement !== replacement) : 2,
  }));
  const [example] = examples.sort((a, b) => a.rank - b.rank || a.wrong.length - b.wrong.length);
  return {
    kind: commonest((mistake) => mistake.kind),
    command: commonest((mistake) => mistake.fingerprint.command),
    param: commonest((mistake) => mistake.fingerprint.param),
    token: commonest((mistake) => mistake.token),
    category: patternCategory((category) =>
      countOf(mistakes.filter((mistake) => mistake.category === category)),
    ),
    replacement,
    wrong: example?.wrong,
    fix: example?.fix ?? null,
  };
}

/** A reviewed pattern whose mistakes a change of names took to this tool follows them, with those merged into it. */
async function adoptPatterns(db: Db, toolId: string): Promise<void> {
  await db.run(sql`
    WITH strays AS MATERIALIZED (SELECT id, tool_id FROM patterns
      WHERE id IN (SELECT pattern_id FROM mistake_outlines WHERE tool_id = ${toolId}) AND tool_id <> ${toolId})
    UPDATE patterns p SET tool_id = ${toolId} FROM strays s
    WHERE coalesce(p.merged_into_id, p.id) = s.id
      AND NOT EXISTS (SELECT FROM pattern_days WHERE pattern_id = s.id AND tool_id = s.tool_id)`);
}

/** Brings the totals, and the wrong and right spellings, of these tools' stale patterns up to date. */
export async function summarisePatterns(db: Db, toolIds: string[]): Promise<void> {
  for (const toolId of toolIds) await adoptPatterns(db, toolId);
  // By itself, so that whatever changes the mistakes from here on waits, and marks them again.
  const stale = await db.rows<{ id: string }>(
    sql`UPDATE patterns SET stale = false WHERE tool_id = ANY(${toolIds}) AND stale RETURNING id`,
  );
  const ids = stale.map(({ id }) => id);
  // Examples quote logs, so they go when their evidence does.
  await db.run(sql`
    UPDATE patterns p SET (count, retries, wasted, tokens, duration_ms, estimated) = (
        SELECT coalesce(sum(d.mistakes), 0), coalesce(sum(d.retries), 0), coalesce(sum(d.wasted), 0), coalesce(sum(d.tokens), 0),
          coalesce(sum(d.duration_ms), 0), coalesce(sum(d.estimated), 0) > 0 FROM pattern_days d WHERE pattern_id = p.id),
      (first_seen, last_seen) = (SELECT min(time), max(time) FROM mistakes WHERE pattern_id = p.id),
      wrong = CASE WHEN written THEN wrong ELSE '' END, fix = CASE WHEN written THEN fix END
    WHERE id = ANY(${ids})`);

  const byPattern = groupBy(
    await sampleMistakes(db, sql`o.pattern_id = ANY(${ids})`),
    ({ pattern }) => pattern,
  );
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
  await recountDays(db, ids, toolIds);
}
