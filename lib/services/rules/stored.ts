import { compareText } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import type { Prisma, RuleRevision } from "../../generated/prisma/client.ts";
import type { Rule, RuleBody } from "../../runtime/rule.ts";
import type { RuleState } from "./state.ts";

export interface StoredRevision extends Pick<RuleRevision, "revision" | "authorId" | "author"> {
  body: RuleBody;
}

export interface StoredRule extends RuleState, StoredRevision {
  id: string;
  toolId: string;
  origin: "sancho" | "person" | "model";
  proposalKey: string | null;
  summary: string;
  edit: (NonNullable<RuleState["edit"]> & StoredRevision) | null;
  /** All of them, the first at 0. After an undo or a rollback the last need not be `revision` or the edit. */
  revisions: StoredRevision[];
}

/** Rules that a person wrote or decided on. */
export const DECIDED = { NOT: { origin: "sancho", status: "proposed" } } satisfies Prisma.RuleWhereInput;

/** Those that would save most first. */
export async function loadRules(db: Db, where: Prisma.RuleWhereInput): Promise<StoredRule[]> {
  const rows = await db.prisma.rule.findMany({
    where,
    select: {
      id: true,
      toolId: true,
      status: true,
      origin: true,
      proposalKey: true,
      summary: true,
      revision: true,
      tool: { select: { name: true } },
      edit: { select: { revision: true, status: true } },
      revisions: { omit: { ruleId: true, createdAt: true }, orderBy: { revision: "asc" } },
    },
    orderBy: [{ tokensSaved: "desc" }, { id: "asc" }],
  });
  return rows.flatMap(({ tool, edit, ...row }) => {
    // A rule follows its tool when that becomes another name of a different one.
    const revisions = row.revisions.map((each) => ({
      ...each,
      body: { ...(each.body as object), tool: tool.name } as RuleBody,
    }));
    const [own, edited] = [row, edit].map((of) =>
      revisions.find(({ revision }) => revision === of?.revision),
    );
    // Relations are read a moment apart, in which a proposal may be withdrawn or an edit made.
    if (!own) return [];
    return { ...row, ...own, edit: edited ? { ...edit, ...edited } : null, revisions } as StoredRule;
  });
}

export function revisionOf({ revisions }: Pick<StoredRule, "revisions">, revision: number): StoredRevision {
  const found = revisions.find((each) => each.revision === revision);
  if (!found) throw new SanchoError("not_found", `The rule has no revision ${revision}.`);
  return found;
}

export const nextRevision = (rule: StoredRule | undefined): number =>
  (rule?.revisions.at(-1)?.revision ?? 0) + 1;

const noSuchRule = (id: string): SanchoError =>
  new SanchoError(
    "not_found",
    `There is no rule ${id}; if it was a proposal, it may have been withdrawn as needless.`,
  );

export async function requireRules(db: Db, ids: string[]): Promise<StoredRule[]> {
  const rules = await loadRules(db, { id: { in: ids } });
  const found = new Set(rules.map((rule) => rule.id));
  const missing = ids.find((id) => !found.has(id));
  if (missing) throw noSuchRule(missing);
  return rules;
}

export async function requireRule(db: Db, id: string): Promise<StoredRule> {
  const [rule] = await loadRules(db, { id });
  if (!rule) throw noSuchRule(id);
  return rule;
}

/** What a release would hold of these, in the order of their ids. */
export const approvedOf = (rules: StoredRule[]): Rule[] =>
  rules
    .filter(({ status }) => status === "approved")
    .map(asRule)
    .sort((a, b) => compareText(a.id, b.id));

let lastApproved = { digest: "", rules: [] as Rule[] };

/** Of all tools. It is the very same list for as long as they stay the same, so never modify it. */
export async function loadApproved(db: Db): Promise<Rule[]> {
  const known = lastApproved;
  const [now] = await db.rows<{ digest: string; rules: [string, number, string, RuleBody][] | null }>(sql`
    SELECT md5(rules::text) AS digest, CASE WHEN md5(rules::text) <> ${known.digest} THEN rules END AS rules
    FROM (SELECT coalesce(json_agg(json_build_array(r.id, r.revision, t.name, v.body) ORDER BY r.id), '[]') AS rules
      FROM rules r JOIN rule_revisions v ON (v.rule_id, v.revision) = (r.id, r.revision)
      JOIN tools t ON t.id = r.tool_id WHERE r.status = 'approved') approved`);
  if (!now?.rules) return known.rules;
  const rules = now.rules.map(([id, revision, tool, body]) =>
    asRule({ id, revision, body: { ...body, tool } }),
  );
  lastApproved = { digest: now.digest, rules: rules.sort((a, b) => compareText(a.id, b.id)) };
  return rules;
}

export const asRule = ({ id, revision, body }: Pick<StoredRule, "id" | "revision" | "body">): Rule => ({
  ...body,
  id,
  revision,
});
