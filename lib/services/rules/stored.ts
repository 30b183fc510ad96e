import type { Db } from "../../db/db.ts";
import { type Sql, sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import type { Rule, RuleBody } from "../../runtime/rule.ts";

export const RULE_STATUSES = ["proposed", "approved", "declined", "retired"] as const;

export interface StoredRule {
  id: string;
  toolId: string;
  status: (typeof RULE_STATUSES)[number];
  origin: "sancho" | "person" | "model";
  proposalKey: string | null;
  revision: number;
  approvedRevision: number | null;
  authorId: string;
  author: string;
  /** Of the latest revision. */
  body: RuleBody;
}

// A rule follows its tool when that becomes another name of a different one.
const underToolName = <Row extends { body: RuleBody; tool: string }>({ tool, ...row }: Row) => ({
  ...row,
  body: { ...row.body, tool },
});

/** `where` sees the rules as `r`. */
export async function loadRules(db: Db, where: Sql): Promise<StoredRule[]> {
  const rows = await db.rows<StoredRule & { tool: string }>(sql`
    SELECT r.id, r.tool_id AS "toolId", t.name AS tool, r.status, r.origin, r.proposal_key AS "proposalKey", r.revision,
      r.approved_revision AS "approvedRevision", v.author_id AS "authorId", v.author, v.body
    FROM rules r JOIN tools t ON t.id = r.tool_id
    JOIN rule_revisions v ON v.rule_id = r.id AND v.revision = r.revision
    WHERE ${where} ORDER BY r.tokens_saved DESC, r.id`);
  return rows.map(underToolName);
}

export async function requireRules(db: Db, ids: string[]): Promise<StoredRule[]> {
  const rules = await loadRules(db, sql`r.id = ANY(${ids})`);
  const missing = ids.find((id) => !rules.some((rule) => rule.id === id));
  if (missing) throw new SanchoError("not_found", `There is no rule ${missing}.`);
  return rules;
}

export async function requireRule(db: Db, id: string): Promise<StoredRule> {
  const [rule] = await loadRules(db, sql`r.id = ${id}`);
  if (!rule) throw new SanchoError("not_found", `There is no rule ${id}.`);
  return rule;
}

/** What a release would hold now, in the order of their ids. */
export async function loadApproved(db: Db, toolId?: string): Promise<Rule[]> {
  const rows = await db.rows<{ id: string; revision: number; tool: string; body: RuleBody }>(sql`
    SELECT r.id, v.revision, t.name AS tool, v.body
    FROM rules r JOIN tools t ON t.id = r.tool_id
    JOIN rule_revisions v ON v.rule_id = r.id AND v.revision = r.approved_revision
    WHERE ${toolId ? sql`r.tool_id = ${toolId}` : sql`true`} ORDER BY r.id COLLATE "C"`);
  return rows.map(underToolName).map(asRule);
}

export const asRule = ({ id, revision, body }: Pick<StoredRule, "id" | "revision" | "body">): Rule => ({
  ...body,
  id,
  revision,
});
