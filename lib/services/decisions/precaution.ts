import type { Invocation } from "../../calls/invocation.ts";
import type { Db } from "../../db/db.ts";
import type { Knowledge } from "../../diagnose/session.ts";
import { readArguments } from "../../runtime/arguments.ts";
import { findCommand, findField, inputShape, shapeAt } from "../../runtime/commands.ts";
import type { Contract } from "../../runtime/contract.ts";
import type { Rule } from "../../runtime/rule.ts";

// `default` and `quote` rules also touch valid calls, so that one fired does not show a mistake.

/** The `default` and `quote` rules that are linked to a pattern of the mistake which they prevent. */
export async function loadRemedies(db: Db): Promise<Set<string>> {
  const linked = (type: string, kind: string) => ({ type, patterns: { some: { pattern: { kind } } } });
  const rows = await db.prisma.rule.findMany({
    where: { OR: [linked("default", "missing_required"), linked("quote", "escaping")] },
    select: { id: true },
  });
  return new Set(rows.map(({ id }) => id));
}

function requires(contract: Contract | undefined, invocation: Invocation, param: string): boolean {
  if (!contract) return false;
  if ("argv" in invocation) {
    const { flags, positionals } = readArguments(invocation.argv, contract).node;
    return (flags.get(param) ?? positionals.find(({ name }) => name === param))?.required === true;
  }
  const keys = param.split(".");
  const parent = shapeAt(inputShape(findCommand(contract, invocation.name)), keys.slice(0, -1), contract);
  return parent !== undefined && findField(parent, keys.at(-1) ?? "")?.required === true;
}

/** Whether nothing shows that these invocations would have failed without the rule. */
export function isPrecaution(
  rule: Rule,
  invocations: Invocation[],
  remedies: Set<string>,
  knowledge: Knowledge,
): boolean {
  if (remedies.has(rule.id)) return false;
  if (rule.type !== "default") return rule.type === "quote";
  const contract = knowledge.contractOf(rule.tool);
  return !invocations.some(
    (each) => knowledge.contractOf(each.tool) === contract && requires(contract, each, rule.param),
  );
}
