import { canonicalJson } from "../../calls/json.ts";
import { squash } from "../../lexicon/words.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { anonymous, templateTerms } from "../claims.ts";
import { nameOf } from "./reading.ts";

function essence(rule: RuleBody): unknown[] {
  switch (rule.type) {
    case "alias":
      return [rule.of, rule.from, rule.to, ...(rule.unit ? [rule.unit] : [])];
    case "normalize": {
      const entries = Object.entries(rule.values).map(([from, to]) => [squash(from), `${to}`] as const);
      // The other spacings of the target ride along with a mapping, and do not change what it is about.
      const own = entries.filter(([from, to]) => from !== squash(to));
      return [
        nameOf(rule),
        ...new Set((own.length > 0 ? own : entries).map((entry) => entry.join(">")).sort()),
      ];
    }
    case "coerce":
      return [nameOf(rule), rule.to, rule.separator, ...[rule.unit ?? rule.key ?? []].flat()];
    case "ignore":
      return [rule.param];
    case "default":
      return [rule.command, rule.param, rule.value];
    case "reshape":
      return [isPortable(rule) ? "" : rule.command, ...anonymous(rule)];
    case "quote":
      return [rule.command, rule.param, rule.characters?.replace("?&", "?")];
    case "reject":
      return [rule.command, nameOf(rule), rule.values?.map(squash), rule.contains];
    case "trim":
    case "forgive":
      return [rule.command];
    default:
      return [rule.command, rule.contains];
  }
}

/** The rule speaks only of named parameters, so it could serve other commands that have them. */
export function isPortable(rule: RuleBody): boolean {
  if (rule.type === "alias") return rule.of === "param" && !rule.from.startsWith("#");
  if (rule.type === "normalize" || rule.type === "coerce") return !rule.param.startsWith("#");
  if (rule.type !== "reshape") return false;
  return [rule.from, rule.to]
    .map((side) => templateTerms(side))
    .every(({ command, operands }) => !command && operands === 0);
}

/** What a rule is about, less what further evidence may change: its reach, its spellings, its wording. */
export function ideaOf(rule: RuleBody): string {
  const anchored = "param" in rule && rule.param?.startsWith("#") ? [rule.command] : [];
  return canonicalJson([rule.type, ...anchored, ...essence(rule)]);
}
