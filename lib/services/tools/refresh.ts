import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { needsEveryCall } from "../../rules/hidden-text.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { settlePatterns } from "../patterns/lifecycle.ts";
import { summarisePatterns } from "../patterns/summarise.ts";
import { evidenceFor, loadEvidence } from "../rules/evidence.ts";
import {
  applyProposals,
  isUntouched,
  type Planner,
  type ProposalPlan,
  planProposals,
} from "../rules/refresh-proposals.ts";
import { asEdited } from "../rules/state.ts";
import { approvedOf, loadRules, type StoredRule } from "../rules/stored.ts";
import type { ToolRef } from "./directory.ts";

interface StaleTool {
  id: string;
  name: string;
  changes: number;
  since: Date;
  /** All that arose before this is in the evidence. */
  coveredTo: Date;
}

async function planFor(db: Db, tool: ToolRef, planner: Planner): Promise<ProposalPlan> {
  const rules = await loadRules(db, { toolId: tool.id });
  const bodiesOf = (some: StoredRule[]): RuleBody[] =>
    some.flatMap((rule) => [rule.body, asEdited(rule).body]);
  const decided = bodiesOf(
    rules.filter((rule) => !isUntouched(rule) && ["proposed", "approved"].includes(rule.status)),
  );
  const evidence = await evidenceFor(db, tool, decided);
  const plan = await planner(tool.id, evidence, rules, approvedOf(rules));
  // Whether a proposal needs every call is known only once it is made.
  const replaced = new Set([...plan.withdrawn, ...plan.revised.map(({ id }) => id)]);
  const proposed = [...rules.filter((rule) => isUntouched(rule) && !replaced.has(rule.id)), ...plan.revised];
  if (!proposed.some(({ body }) => needsEveryCall(body, evidence))) return plan;
  return planner(tool.id, await loadEvidence(db, tool), rules, approvedOf(rules));
}

export const refreshPatterns = (database: Db, toolIds: string[]): Promise<void> =>
  database.transaction(async (db) => {
    await db.lock("catalog");
    await summarisePatterns(db, toolIds);
    await settlePatterns(db, toolIds);
  });

async function refreshProposals(database: Db, tool: StaleTool, planner: Planner): Promise<void> {
  const plan = await planFor(database, tool, planner);
  await database.transaction(async (db) => {
    await db.lock("catalog");
    const first = await db.run(sql`
      UPDATE tools SET stale_since = CASE WHEN changes > ${tool.changes} THEN ${tool.coveredTo}::timestamptz END
      WHERE id = ${tool.id} AND stale_since <= ${tool.since}`);
    if (!first) return;
    await applyProposals(db, tool.id, plan);
    await settlePatterns(db, [tool.id]);
  });
}

/** Brings stale tools' patterns and proposals up to date. Two workers may try; one's result is kept. */
export async function refreshTools(
  database: Db,
  ids: string[],
  planner: Planner = planProposals,
  signal?: AbortSignal,
): Promise<void> {
  // Work that another worker has yet to finish may reach a tool during this refresh, and must keep its age.
  const tools = await database.rows<StaleTool>(sql`
    SELECT id, name, changes, stale_since AS since, least(now(),
      (SELECT min(stale_since) FROM contract_fragments),
      (SELECT min(stale_since) FROM sessions)) AS "coveredTo"
    FROM tools WHERE id = ANY(${ids}) AND stale_since IS NOT NULL`);
  if (tools.length === 0) return;
  // Patterns first, so that Triage shows a mistake without waiting for proposals.
  await refreshPatterns(
    database,
    tools.map(({ id }) => id),
  );
  for (const tool of tools) if (!signal?.aborted) await refreshProposals(database, tool, planner);
}
