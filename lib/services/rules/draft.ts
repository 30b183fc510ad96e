import { canonicalJson } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { digest } from "../../digest.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { ensureTools, loadDirectory, type ToolRef } from "../tools/directory.ts";
import { loadEvidence } from "./evidence.ts";
import { judge } from "./refresh-proposals.ts";
import type { Judged, Revised } from "./save.ts";
import { loadApproved } from "./stored.ts";

/** The rule's tool, which need not exist yet, and the rule under that tool's own name. */
export async function placeRule(db: Db, rule: RuleBody): Promise<{ tool: ToolRef; body: RuleBody }> {
  const tool = (await loadDirectory(db))(rule.tool);
  return { tool, body: { ...rule, tool: tool.name } };
}

/** Backtests a rule that is not stored yet. It is slow, so do it before taking the catalog's lock. */
export async function judgeDraft(db: Db, rule: Omit<Revised, "proposalKey">): Promise<Judged> {
  const tool = { id: rule.toolId, name: rule.body.tool };
  return judge(rule, await loadEvidence(db, tool), await loadApproved(db, tool.id));
}

/** From the rule's text, so that the same rules give the same bundle wherever they are written. */
export async function newRuleId(db: Db, body: RuleBody): Promise<string> {
  for (let attempt = 0; ; attempt++) {
    const id = `r_${digest(`${canonicalJson(body)}${attempt}`, 12)}`;
    if ((await db.rows(sql`SELECT FROM rules WHERE id = ${id}`)).length === 0) return id;
  }
}

/** A rule may be written for a tool that no log has shown yet. Its form is a guess until a log or contract tells. */
export function ensureToolsOf(db: Db, rules: Pick<Revised, "toolId" | "body">[]): Promise<void> {
  return ensureTools(
    db,
    rules.map(({ toolId, body }) => ({ id: toolId, name: body.tool, form: "argv" })),
  );
}
