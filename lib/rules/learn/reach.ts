import { sortedSet } from "../../memo.ts";
import { takesValue } from "../../runtime/arguments.ts";
import { isWithin } from "../../runtime/commands.ts";
import type { Param } from "../../runtime/contract.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { claimsOf, type Term, templateTerms } from "../claims.ts";
import { namesBeside, nodeOf, paramOf } from "../interface.ts";
import { commonPath } from "../paths.ts";
import type { Facts } from "./facts.ts";
import { isPortable } from "./idea.ts";
import { unitNamed } from "./measures.ts";
import { nameOf } from "./reading.ts";
import { suffixingOf } from "./suffixes.ts";

/** `fits`: the command lists the rule's target and lacks its source. `objects`: there the rule would be wrong. */
export type Fit = "fits" | "objects" | "silent";

/** A fix made alike under this many top-level commands speaks for the whole tool, contract or none. */
const GROUPS_FOR_WHOLE_TOOL = 5;

function lists({ of, name, value }: Term, command: string, facts: Facts): boolean {
  if (of === "param") return facts.hasParam(command, name);
  return facts.values(command, name)?.some((listed) => listed === value) ?? false;
}

export function fitOf(rule: RuleBody, command: string, facts: Facts): Fit {
  if (rule.type === "reshape" && rule.beforeCommand) {
    const has = (side: typeof rule.from, path: string): boolean =>
      templateTerms(side).terms.every(({ name }) => facts.hasParam(path, name));
    return command !== "" && has(rule.from, command) ? "objects" : has(rule.to, "") ? "fits" : "silent";
  }
  if (rule.type === "reshape" && typeof rule.from !== "string" && rule.from.rest) {
    // An optional object that takes any key would swallow every misspelled one.
    const swallows = ({ name }: Term): boolean =>
      facts.hasParam(command, name) &&
      !facts.requires(command, name) &&
      !namesBeside(facts.contract, command, `${name}.`).complete;
    if (templateTerms(rule.to).terms.some(swallows)) return "objects";
  }
  const suffixed = suffixingOf(rule);
  if (suffixed && suffixed.from === suffixed.to)
    return facts.hasParam(command, suffixed.to) ? "fits" : "silent";
  // The same name may count something else on another command.
  if ((rule.type === "alias" || rule.type === "coerce") && rule.unit) {
    const name = rule.type === "alias" ? rule.to : nameOf(rule);
    if (!facts.hasParam(command, name)) return "silent";
    if (unitNamed(command, name, facts) !== rule.unit) return "objects";
    if (rule.type === "coerce") return "fits";
  }
  if (rule.type === "coerce") {
    if (rule.key && rule.to === "object" && facts.hasParam(command, nameOf(rule)))
      return facts.hasParam(command, `${nameOf(rule)}.${rule.key}`) ? "fits" : "objects";
    const type = paramOf(facts.contract, command, nameOf(rule))?.type;
    return !type
      ? "silent"
      : type === rule.to || (type === "integer" && rule.to === "number")
        ? "fits"
        : "objects";
  }
  const claims = claimsOf(rule);
  const sources = claims.filter(({ of }) => of === "param" || of === "value");
  const targets = claims
    .flatMap(({ produces }) => produces)
    .filter(({ of }) => of === "param" || of === "value");
  const real = sources.some(({ of, name, value, effect }) =>
    of === "param"
      ? facts.hasParam(command, name)
      : facts.values(command, name)?.some((listed) => listed.toLowerCase() === value && listed !== effect),
  );
  if (real) return "objects";
  // A template may write a value for which the contract has no list.
  const listed = (term: Term): boolean =>
    lists(term, command, facts) ||
    (rule.type === "reshape" && !facts.values(command, term.name) && facts.hasParam(command, term.name));
  if (targets.length > 0 && targets.every(listed)) return "fits";
  return rule.type === "normalize" && facts.hasParam(command, nameOf(rule)) ? "objects" : "silent";
}

/** Routes that share only their method have no more in common than any two commands. */
const isGroup = (scope: string): boolean => !/^[A-Z]*$/.test(scope);

/** A flag of the same name is another flag if it takes a value here and none there, or may count something else. */
function natureOf(rule: RuleBody, command: string, facts: Facts): boolean | string | undefined {
  const suffixed = suffixingOf(rule);
  if (suffixed)
    return (paramOf(facts.contract, command, suffixed.to) as Param | undefined)?.summary || command;
  return rule.type === "alias"
    ? takesValue(paramOf(facts.contract, command, rule.to) as Param | undefined)
    : undefined;
}

/**
 * The fewest scopes that cover the commands on which a rule was learned and those that the contract shows
 * to be like them, without taking in a command where it would be wrong or was fixed in another way.
 */
export function scopesFor(rule: RuleBody, learnedOn: string[], disputedOn: string[], facts: Facts): string[] {
  if (!isPortable(rule)) return sortedSet(learnedOn);
  const nature = natureOf(rule, learnedOn[0] ?? "", facts);
  const vouched = learnedOn.some((command) => fitOf(rule, command, facts) === "fits");
  const standing = (command: string): Fit => {
    const found = disputedOn.includes(command) ? "objects" : fitOf(rule, command, facts);
    const destructive = nodeOf(facts.contract, command)?.command?.effect === "destructive";
    return found === "fits" && (destructive || natureOf(rule, command, facts) !== nature) ? "objects" : found;
  };
  const others = facts.commands().filter((command) => !learnedOn.includes(command));
  const objecting = others.filter((command) => standing(command) === "objects");
  const alike = vouched ? others.filter((command) => standing(command) === "fits") : [];
  // Within a group, commands that the contract only names are taken to be like their siblings; across a tool, not.
  const unknown = others.some(
    (command) =>
      !nodeOf(facts.contract, command)?.command?.params && !nodeOf(facts.contract, command)?.children.size,
  );
  const widespread = new Set(learnedOn.map((command) => command.split(" ")[0])).size >= GROUPS_FOR_WHOLE_TOOL;
  const cover = (commands: string[]): string[] => {
    const scope = commonPath(commands);
    const clear =
      !objecting.some((command) => isWithin(command, scope)) &&
      (isGroup(scope) || widespread || (vouched && !unknown));
    if (clear || commands.includes(scope)) return [scope];
    const depth = scope ? scope.split(" ").length + 1 : 1;
    const branches = sortedSet(commands.map((command) => command.split(" ").slice(0, depth).join(" ")));
    return branches.flatMap((branch) => cover(commands.filter((command) => isWithin(command, branch))));
  };
  // Far from any fix, a likeness in the contract is not worth a proposal of its own.
  return cover(sortedSet([...learnedOn, ...alike])).filter(
    (scope) => learnedOn.some((command) => isWithin(command, scope)) || alike.length <= 3,
  );
}
