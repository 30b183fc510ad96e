import type { Db } from "../../db/db.ts";
import { given, insertRows, sql } from "../../db/sql.ts";
import { summarizeRule } from "../../rules/describe.ts";
import type { Assessment, Credit, Problem } from "../../rules/evidence.ts";
import type { Actor } from "../context.ts";
import type { StoredRule } from "./stored.ts";

export type Revised = Pick<StoredRule, "id" | "toolId" | "origin" | "proposalKey" | "revision" | "body">;

/** Stores new rules, or new revisions of rules. Either way they await approval: on an approved rule, as its edit. */
export async function saveRevisions(db: Db, rules: Revised[], author: Actor): Promise<void> {
  const insert = insertRows("rules", rules, {
    id: ["text", (rule) => rule.id],
    tool_id: ["text", (rule) => rule.toolId],
    type: ["text", (rule) => rule.body.type],
    origin: ["text", (rule) => rule.origin],
    proposal_key: ["text", (rule) => rule.proposalKey],
    revision: ["int", (rule) => rule.revision],
    summary: ["text", (rule) => summarizeRule(rule.body)],
  });
  await db.run(sql`${insert} ON CONFLICT (id) DO UPDATE SET
    tool_id = excluded.tool_id, type = excluded.type, origin = excluded.origin, revision = excluded.revision,
    summary = excluded.summary, status = 'proposed', recommended = false, assessment = NULL, tally = NULL
    WHERE rules.status <> 'approved'`);
  const ids = rules.map((rule) => rule.id);
  const inForce = await db.prisma.rule.findMany({
    where: { id: { in: ids }, status: "approved" },
    select: { id: true },
  });
  const edits = rules.filter((rule) => inForce.some(({ id }) => id === rule.id));
  if (edits.length > 0) {
    await db.prisma.ruleEdit.deleteMany({ where: { ruleId: { in: ids } } });
    await db.prisma.ruleEdit.createMany({
      data: edits.map(({ id, revision }) => ({ ruleId: id, revision })),
    });
  }
  await db.run(
    insertRows("rule_revisions", rules, {
      rule_id: ["text", (rule) => rule.id],
      revision: ["int", (rule) => rule.revision],
      body: ["json", (rule) => rule.body],
      author_id: ["text", () => author.id],
      author: ["text", () => author.name],
    }),
  );
}

export interface Judged {
  id: string;
  revision: number;
  assessment: Assessment;
  problems: Problem[];
  /** Patterns that the rule is meant for, whether or not a backtest can show it. */
  patterns: string[];
  credits: Credit[];
}

/** A share that the evidence no longer bears out lapses, and a proposal of Sancho's own loses the link too. */
async function lapseLinks(db: Db, ruleIds: string[], kept: string[]): Promise<void> {
  const dropped = sql`l.rule_id = ANY(${ruleIds}) AND l.rule_id || ' ' || l.pattern_id <> ALL(${kept})`;
  const lapsed = sql`${dropped} AND EXISTS (SELECT FROM mistake_outlines WHERE pattern_id = l.pattern_id)`;
  await db.run(sql`DELETE FROM rule_patterns l USING rules r
    WHERE r.id = l.rule_id AND r.origin = 'sancho' AND r.status <> 'approved' AND ${lapsed}`);
  await db.run(sql`UPDATE rule_patterns l SET share = 0 WHERE share > 0 AND ${lapsed}`);
}

const isRecommended = ({ assessment, problems }: Judged): boolean =>
  assessment.recommended && problems.length === 0;

/** An edit has no links: patterns are covered by what is in force. */
async function saveEditAssessments(db: Db, edits: Judged[]): Promise<void> {
  for (const edit of edits) {
    const { id: ruleId, revision, assessment, problems } = edit;
    await db.prisma.ruleEdit.updateMany({
      where: { ruleId, revision },
      data: {
        assessment: assessment as object,
        problems: problems as object[],
        recommended: isRecommended(edit),
      },
    });
  }
}

/** Stores each revision's assessment, unless the rule has been edited since, and links it to its patterns. */
export async function saveAssessments(db: Db, rules: Judged[]): Promise<void> {
  const saved = await db.rows<{ id: string; revision: number }>(sql`
    UPDATE rules r SET assessment = given.assessment, problems = given.problems, recommended = given.recommended,
      tally = given.tally, absorbed = given.absorbed, tokens_saved = given.tokens_saved
    FROM ${given(rules, {
      id: ["text", (rule) => rule.id],
      revision: ["int", (rule) => rule.revision],
      assessment: ["json", (rule) => rule.assessment],
      tally: ["json", (rule) => ({ ...rule.assessment.backtest, examples: undefined })],
      problems: ["jsonb", (rule) => rule.problems],
      recommended: ["bool", isRecommended],
      absorbed: ["int", (rule) => rule.assessment.backtest.absorbed],
      tokens_saved: ["float8", (rule) => rule.assessment.backtest.tokensSaved],
    })} WHERE r.id = given.id AND r.revision = given.revision RETURNING r.id, r.revision`);
  const current = new Map(saved.map((rule) => [rule.id, rule.revision]));
  const isCurrent = (rule: Judged): boolean => current.get(rule.id) === rule.revision;
  await saveEditAssessments(
    db,
    rules.filter((rule) => !isCurrent(rule)),
  );

  const links = rules.filter(isCurrent).flatMap(({ id, patterns, credits }) => {
    const handled = new Map(patterns.map((pattern) => [pattern, 0]));
    for (const { pattern, mistakes } of credits) handled.set(pattern, mistakes);
    return [...handled].map(([pattern, count]) => ({ id, pattern, count }));
  });
  await lapseLinks(
    db,
    [...current.keys()],
    links.map(({ id, pattern }) => `${id} ${pattern}`),
  );
  // Shares are rounded down to binary fractions, so that no sum of them drifts over one half.
  // With no evidence to measure against, `least` skips the null and the author's word stands.
  await db.run(sql`
    INSERT INTO rule_patterns (rule_id, pattern_id, share)
    SELECT given.rule_id, p.id, least(1, floor(given.handled / nullif(evidence.count, 0) * 2 ^ 20) / 2 ^ 20)
    FROM ${given(links, {
      rule_id: ["text", (link) => link.id],
      pattern_id: ["text", (link) => link.pattern],
      handled: ["float8", (link) => link.count],
    })} JOIN patterns p ON p.id = given.pattern_id,
    LATERAL (SELECT sum(count) AS count FROM mistake_outlines WHERE pattern_id = p.id) evidence
    ON CONFLICT (rule_id, pattern_id) DO UPDATE SET share = excluded.share`);
}
