import { perObject } from "../memo.ts";
import type { Bundle } from "../runtime/bundle.ts";
import type { Contract } from "../runtime/contract.ts";
import type { Environment } from "../runtime/decision.ts";
import type { Rule } from "../runtime/rule.ts";
import { findTool, rulebookOf, type ToolRules } from "../runtime/rulebook.ts";

const rulesByTool = perObject((bundle: Bundle) => {
  const { tools } = rulebookOf(bundle);
  return perObject((tool: ToolRules) => bundle.rules.filter((rule) => tools.get(rule.tool) === tool));
});

/** The rules of the tool that goes by this name; null if the bundle has no such tool. */
export function rulesOfServer(bundle: Bundle | null, name: string, environment: Environment): Rule[] | null {
  if (!bundle) return null;
  const tool = findTool(rulebookOf(bundle), name, environment);
  return tool ? rulesByTool(bundle)(tool) : null;
}

export function contractOfServer(
  bundle: Bundle | null,
  name: string,
  environment: Environment,
): Contract | undefined {
  return bundle ? findTool(rulebookOf(bundle), name, environment)?.contract : undefined;
}
