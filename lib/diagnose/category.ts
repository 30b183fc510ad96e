import { isAlike } from "../lexicon/alike.ts";
import { commandTree, findCommand, inputShape, pathWords, shapeAt } from "../runtime/commands.ts";
import type { Contract } from "../runtime/contract.ts";
import type { Finding } from "./finding.ts";
import { isMappable } from "./fingerprint.ts";
import type { Category, Fix } from "./mistake.ts";

/** The real names beside an unknown one, and whether those are all that there are. */
function realNames(
  finding: Finding,
  command: string,
  contract: Contract | undefined,
): { names: string[]; complete: boolean } {
  const { kind, allowed, token } = finding;
  if (allowed) return { names: allowed, complete: true };
  if (!contract) return { names: [], complete: false };
  const known = findCommand(contract, command);
  if (kind === "unknown_flag")
    return { names: known?.params?.map(({ name }) => name) ?? [], complete: false };
  if (kind === "unknown_param") {
    const parent = shapeAt(inputShape(known), token?.split(".").slice(0, -1) ?? [], contract);
    return { names: parent?.fields?.map(({ name }) => name) ?? [], complete: false };
  }
  if (kind === "invalid_value") return { names: [], complete: false };
  let node = commandTree(contract);
  for (const word of pathWords(command)) node = node.children.get(word) ?? node;
  const reached = node.path === command && node.command?.subcommandsComplete === true;
  return { names: [...node.children.keys()], complete: reached };
}

export function categoryOf(
  finding: Finding,
  command: string,
  fix: Fix | null,
  contract: Contract | undefined,
): Category {
  const { kind, token, value } = finding;
  if (kind === "escaping") return "escaping";
  if (kind === "missing_required" || kind === "unexpected_argument" || kind === "other") return "format";
  if (kind === "wrong_type") {
    const mapped = typeof value === "string" && isMappable(value) && /^-?\d+$/.test(fix?.replacement ?? "");
    return mapped ? "naming" : "format";
  }
  if (kind === "invalid_value" && !isMappable(token ?? "")) return "format";
  if (fix?.replacement || finding.wanted) return "naming";
  const { names, complete } = realNames(finding, command, contract);
  const name = (kind === "unknown_param" ? token?.split(".").at(-1) : token) ?? "";
  // Parsers suggest the nearest name however far it is.
  if ([...names, finding.suggestion ?? ""].some((real) => isAlike(name, real))) return "naming";
  // A fix shows that the thing could be done, and the same word elsewhere that it may be.
  const elsewhere =
    kind === "unknown_command" && contract?.commands.some(({ path }) => pathWords(path)[0] === name);
  if (elsewhere || (fix && kind.match(/command|tool/) && fix.invocation.tool === finding.invocation.tool))
    return "naming";
  return complete && !fix ? "impossible" : "invented";
}

/** Evidence of another name outweighs its absence; otherwise the commonest wins. */
export function patternCategory(count: (category: Category) => number): Category {
  if (count("naming") > 0) return "naming";
  // One complete list is enough to show what the other mistakes had no list for.
  const ranked: Category[] = ["escaping", "format", count("impossible") > 0 ? "impossible" : "invented"];
  const weight = (category: Category): number =>
    count(category) + (category === "impossible" ? count("invented") : 0);
  return ranked.reduce((best, next) => (weight(next) > weight(best) ? next : best));
}
