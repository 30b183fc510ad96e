import { canonicalJson } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { digest } from "../../digest.ts";
import { SanchoError } from "../../errors.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { ensureTools, loadDirectory, type ToolRef } from "../tools/directory.ts";
import { evidenceFor } from "./evidence.ts";
import { judge } from "./refresh-proposals.ts";
import type { Judged, Revised } from "./save.ts";
import { loadApproved, type StoredRule } from "./stored.ts";

/** The rule's tool, which need not exist yet, and the rule under that tool's own name. */
export async function placeRule(db: Db, rule: RuleBody): Promise<{ tool: ToolRef; body: RuleBody }> {
  const tool = (await loadDirectory(db))(rule.tool);
  return { tool, body: { ...rule, tool: tool.name } };
}

export function checkTool(stored: StoredRule | undefined, tool: ToolRef): void {
  if (stored?.status === "approved" && stored.toolId !== tool.id)
    throw new SanchoError(
      "invalid",
      `An approved rule keeps its tool; retire ${stored.id} and write a new one.`,
    );
}

/** Backtests a revision. It is slow, so do it before taking the catalog's lock wherever that is possible. */
export async function judgeDraft(db: Db, rule: Omit<Revised, "proposalKey">): Promise<Judged> {
  const tool = { id: rule.toolId, name: rule.body.tool };
  const approved = (await loadApproved(db)).filter((other) => other.tool === tool.name);
  return judge(rule, await evidenceFor(db, tool, [rule.body, ...approved]), approved);
}

/** From the rule's text, so that the same rules give the same bundle wherever they are written. */
export async function newRuleId(db: Db, body: RuleBody): Promise<string> {
  for (let attempt = 0; ; attempt++) {
    const id = `r_${digest(`${canonicalJson(body)}${attempt}`, 12)}`;
    if ((await db.prisma.rule.count({ where: { id } })) === 0) return id;
  }
}

/** A rule may be written for a tool that no log has shown yet. Its form is a guess until a log or contract tells. */
export function ensureToolsOf(db: Db, rules: Pick<Revised, "toolId" | "body">[]): Promise<void> {
  return ensureTools(
    db,
    rules.map(({ toolId, body }) => ({ id: toolId, name: body.tool, form: "argv" })),
  );
}
