import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { settlePatterns } from "../patterns/lifecycle.ts";
import { summarisePatterns } from "../patterns/summarise.ts";
import { loadEvidence } from "../rules/evidence.ts";
import { applyProposals, type Planner, planProposals } from "../rules/refresh-proposals.ts";
import { approvedOf, loadRules } from "../rules/stored.ts";

interface StaleTool {
  id: string;
  name: string;
  changes: number;
  since: Date;
  /** All that arose before this is in the evidence. */
  coveredTo: Date;
}

/** Brings one stale tool's patterns and proposals up to date. Two workers may try; one's result is kept. */
export async function refreshTool(database: Db, id: string, planner: Planner = planProposals): Promise<void> {
  // Work that another worker has yet to finish may reach the tool during this refresh, and must keep its age.
  const [tool] = await database.rows<StaleTool>(sql`
    SELECT id, name, changes, stale_since AS since, least(now(),
      (SELECT min(stale_since) FROM contract_fragments),
      (SELECT min(stale_since) FROM sessions)) AS "coveredTo"
    FROM tools WHERE id = ${id} AND stale_since IS NOT NULL`);
  if (!tool) return;
  const evidence = await loadEvidence(database, tool);
  const rules = await loadRules(database, { toolId: id });
  const plan = await planner(id, evidence, rules, approvedOf(rules));

  await database.transaction(async (db) => {
    await db.lock("catalog");
    const first = await db.run(sql`
      UPDATE tools SET stale_since = CASE WHEN changes > ${tool.changes} THEN ${tool.coveredTo}::timestamptz END
      WHERE id = ${id} AND stale_since <= ${tool.since}`);
    if (!first) return;
    await summarisePatterns(db, id, evidence.mistakes);
    await applyProposals(db, id, plan);
    await settlePatterns(db, [id]);
  });
}
