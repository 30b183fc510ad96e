import type { CommandNode } from "../runtime/commands.ts";
import type { Contract } from "../runtime/contract.ts";
import type { RuleBody } from "../runtime/rule.ts";
import { eachSource } from "../runtime/sources.ts";
import { type Claim, claimsOf, type Term, templateTerms } from "./claims.ts";
import {
  commandsUnder,
  hasCommand,
  lacksCommand,
  listedValues,
  listsEveryCommand,
  namesBeside,
  nodeOf,
  paramOf,
} from "./interface.ts";
import { nameOf } from "./learn/reading.ts";
import { joinPath } from "./paths.ts";

export interface RealName {
  /** `--status is a real parameter of gh run list`. */
  clause: string;
  /** No command is left on which the rule could still help. */
  everywhere: boolean;
}

function isReal(claim: Claim, command: string, contract: Contract): boolean {
  if (claim.of === "param") return paramOf(contract, command, claim.name) !== undefined;
  const listed = listedValues(contract, command, claim.name) ?? [];
  return listed.some((value) => value.toLowerCase() === claim.value?.toLowerCase() && value !== claim.effect);
}

function realCommand(rule: RuleBody, name: string, contract: Contract): boolean {
  if (rule.type !== "reshape") return hasCommand(contract, name);
  // A template may give a real command the arguments that it does not take.
  const node = nodeOf(contract, name);
  return eachSource(rule).some(({ from }) => {
    const { command, operands, terms } = templateTerms(from, rule.command);
    const takes = command === name && terms.every((term) => paramOf(contract, name, term.name));
    return node?.children.size === 0 && takes && node.positionals.length >= operands;
  });
}

/** A source of the rule that the tool itself takes. */
export function realName(rule: RuleBody, contract: Contract): RealName | null {
  if (rule.type === "reject" || (rule.type === "reshape" && rule.beforeCommand)) return null;
  const commands = commandsUnder(contract, rule.command);
  for (const claim of claimsOf(rule)) {
    if (claim.of === "command" && realCommand(rule, claim.name, contract)) {
      return { clause: `${claim.name} is a real command of ${rule.tool}`, everywhere: true };
    }
    if (claim.of !== "param" && claim.of !== "value") continue;
    const real = commands.filter((command) => isReal(claim, command, contract));
    if (real[0] === undefined) continue;
    const what =
      claim.of === "param"
        ? `${claim.name} is a real parameter of`
        : `${claim.value} is a real value of ${claim.name} in`;
    const served = claim.produces[0]?.name ?? claim.name;
    const everywhere = commands.every(
      (command) => real.includes(command) || !paramOf(contract, command, served),
    );
    return { clause: `${what} ${joinPath(rule.tool, real[0])}`, everywhere };
  }
  return null;
}

function isGone({ of, name, value }: Term, scope: string, contract: Contract): boolean {
  if (of === "command") return lacksCommand(contract, name);
  const commands = commandsUnder(contract, scope);
  if (
    (of !== "param" && of !== "value") ||
    commands.length === 0 ||
    !listsEveryCommand(nodeOf(contract, scope))
  )
    return false;
  return commands.every((command) => {
    if (!paramOf(contract, command, name)) return namesBeside(contract, command, name).complete;
    return value !== undefined && listedValues(contract, command, name)?.includes(value) === false;
  });
}

/** What the rule writes or relies on, where a complete contract no longer has it. */
export function goneTarget(
  rule: RuleBody,
  contract: Contract,
  isRewritten: (term: Term) => boolean,
): string | null {
  if (rule.type === "reject" || rule.type === "hint") return null;
  const written = rule.type === "reshape" ? templateTerms(rule.to, rule.command).command : "";
  const scope = hasCommand(contract, written) && written ? written : (rule.command ?? "");
  const needs: Term[] = [
    { of: "command", name: rule.command ?? "" },
    ...(rule.type === "coerce" ? [{ of: "param" as const, name: nameOf(rule) }] : []),
    ...new Map(
      claimsOf(rule).flatMap(({ produces }) => produces.map((term) => [JSON.stringify(term), term] as const)),
    ).values(),
  ];
  const gone = needs.find((term) => !isRewritten(term) && isGone(term, scope, contract));
  if (!gone) return null;
  return gone.of === "command" ? `the command ${gone.name}` : joinPath(gone.name, gone.value);
}

export function repeatsSafely(rule: RuleBody, contract: Contract | undefined): boolean {
  const scope = contract && nodeOf(contract, rule.command ?? "");
  const marked = (node: CommandNode): boolean =>
    node.command?.safeToRepeat === true || [...node.children.values()].some(marked);
  return scope !== undefined && marked(scope);
}
