import type { Bundle } from "../runtime/bundle.ts";
import type { Contract } from "../runtime/contract.ts";
import type { Environment } from "../runtime/decision.ts";
import type { Rule } from "../runtime/rule.ts";
import { findTool, rulebookOf } from "../runtime/rulebook.ts";

/** The rules of the tool that goes by this name; null if the bundle has no such tool. */
export function rulesOfServer(bundle: Bundle | null, name: string, environment: Environment): Rule[] | null {
  if (!bundle) return null;
  const book = rulebookOf(bundle);
  const tool = findTool(book, name, environment);
  return tool ? bundle.rules.filter((rule) => book.tools.get(rule.tool) === tool) : null;
}

export function contractOfServer(
  bundle: Bundle | null,
  name: string,
  environment: Environment,
): Contract | undefined {
  return bundle ? findTool(rulebookOf(bundle), name, environment)?.contract : undefined;
}
