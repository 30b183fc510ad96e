import type { Db } from "../db/db.ts";
import { type Sql, sql } from "../db/sql.ts";
import { summarizeRule } from "../rules/describe.ts";
import type { Assessment, Problem } from "../rules/evidence.ts";
import { rulesFor } from "../rules/relevance.ts";
import type { Contract } from "../runtime/contract.ts";
import { FORESEEN_KEY } from "../services/rules/foreseen.ts";
import type { RuleState } from "../services/rules/state.ts";
import type { StoredRule } from "../services/rules/stored.ts";
import { loadContracts } from "../services/tools/contracts.ts";
import { query } from "./query.ts";

/** A revision, with all that pages show of it. */
export interface RevisionView
  extends Pick<StoredRule, "revision" | "body" | "summary" | "author" | "origin"> {
  recommended: boolean;
  assessment: Assessment | null;
  problems: Problem[];
}

/** An approved rule shows the revision in force. */
export interface RuleView extends RevisionView, Pick<StoredRule, "id" | "toolId" | "status"> {
  form: Contract["form"];
  foreseen: boolean;
  edit: (RevisionView & NonNullable<RuleState["edit"]>) | null;
  /** Those that it does most for first, each with the share of its mistakes that the rule handles. */
  patterns: { id: string; share: number }[];
}

/** The rules `r` that are recommended, or whose edit is, less those whose patterns have all been snoozed or dismissed. */
export const RECOMMENDED = sql`(r.status = 'proposed' AND r.recommended
  OR r.id IN (SELECT rule_id FROM rule_edits WHERE status = 'proposed' AND recommended)) AND r.id NOT IN (
  SELECT l.rule_id FROM rule_patterns l JOIN patterns p ON p.id = l.pattern_id
  WHERE p.merged_into_id IS NULL AND p.status IN ('snoozed', 'dismissed') AND NOT EXISTS (
    SELECT FROM rule_patterns o JOIN patterns other ON other.id = o.pattern_id
    WHERE o.rule_id = l.rule_id AND other.merged_into_id IS NULL AND other.status NOT IN ('snoozed', 'dismissed')))`;

export const FORESEEN = sql`starts_with(coalesce(r.proposal_key, ''), ${FORESEEN_KEY})`;

/** Foreseen proposals wait on their tool's sheet, and in no queue. */
export const AWAITS_REVIEW = sql`${RECOMMENDED} AND NOT (r.status = 'proposed' AND ${FORESEEN})`;

/** The state of rule `r`'s edit, or null. */
export const EDIT_STATE = sql`(
  SELECT json_build_object('revision', revision, 'status', status) FROM rule_edits WHERE rule_id = r.id)`;

/** `where` sees the rules as `r`. Approved rules come first, then the most promising. */
export async function loadRuleViews(db: Db, where: Sql): Promise<RuleView[]> {
  const rows = await db.rows<RuleView & { tool: string }>(sql`
    SELECT r.id, r.tool_id AS "toolId", t.name AS tool, t.form, r.status, r.origin, r.revision, r.summary,
      ${FORESEEN} AS foreseen, r.recommended, r.assessment, r.problems, v.body, v.author,
      (SELECT json_build_object('revision', revision, 'status', status, 'recommended', recommended, 'origin', 'person',
          'assessment', assessment, 'problems', problems, 'body', body, 'author', author)
        FROM rule_edits JOIN rule_revisions USING (rule_id, revision) WHERE rule_id = r.id) AS edit,
      (SELECT coalesce(json_agg(json_build_object('id', p.id, 'share', l.share) 
          ORDER BY p.status IN ('snoozed', 'dismissed'), l.share * p.count DESC, l.share DESC, p.id), '[]')
        FROM rule_patterns l JOIN patterns p ON p.id = l.pattern_id
        WHERE l.rule_id = r.id AND p.merged_into_id IS NULL) AS patterns
    FROM rules r JOIN tools t ON t.id = r.tool_id
    JOIN rule_revisions v ON v.rule_id = r.id AND v.revision = r.revision
    WHERE ${where}
    ORDER BY array_position(ARRAY['approved', 'proposed'], r.status), r.recommended DESC, r.absorbed DESC,
      r.tokens_saved DESC, r.id`);
  const contracts = await loadContracts(db);
  return rows.map(({ tool, edit, ...rule }) => ({
    ...rule,
    form: contracts.get(tool)?.form ?? rule.form,
    body: { ...rule.body, tool },
    edit: edit && { ...edit, body: { ...edit.body, tool }, summary: summarizeRule({ ...edit.body, tool }) },
  }));
}

export const ruleView = query(
  async (db, id: string): Promise<RuleView | null> => (await loadRuleViews(db, sql`r.id = ${id}`))[0] ?? null,
);

export const patternRules = query(async (db, pattern: string): Promise<RuleView[]> => {
  const linked = sql`r.id IN (SELECT rule_id FROM rule_patterns WHERE pattern_id = ${pattern})`;
  return rulesFor(pattern, await loadRuleViews(db, linked));
});
