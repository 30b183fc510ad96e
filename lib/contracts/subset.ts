import { mayDestroy } from "../lexicon/destructive.ts";
import { takesPairs } from "../lexicon/forms.ts";
import { findCommand, isWithin, pathWords } from "../runtime/commands.ts";
import type { CommandContract, Contract, Param, Shape } from "../runtime/contract.ts";
import type { RuleBody } from "../runtime/rule.ts";
import { eachSource } from "../runtime/sources.ts";
import { canonicalContract } from "./canonical.ts";

/** The paths at or beneath which a rule reads or writes a call. */
function reach(rule: RuleBody): string[] {
  const scope = rule.command ?? "";
  if (rule.type === "alias" && rule.of === "command") return [rule.from, rule.to];
  if (rule.type !== "reshape") return [scope];
  const names = [rule.from, rule.to].flatMap((side) => (typeof side === "string" ? [] : (side.name ?? [])));
  return [scope, ...names];
}

/** As much of a contract as these rules need in order to decide as they would with all of it. */
export function contractFor(contract: Contract, rules: RuleBody[]): Contract {
  const named = [...new Set(rules.flatMap(eachSource).flatMap(reach))];
  const scopes = named.flatMap((path) => [path, findCommand(contract, path)?.path ?? path]);
  const parents = new Set(
    contract.commands.flatMap(({ path }) => pathWords(path).map((_, at, all) => all.slice(0, at).join(" "))),
  );
  const all = new Map(Object.entries(contract.types ?? {}));
  const reached = new Set<string>();

  function bare<T extends Shape & Partial<Param>>(shape: T): T {
    if (shape.ref !== undefined) reached.add(shape.ref);
    const inner = {
      items: shape.items && bare(shape.items),
      fields: shape.fields?.map(bare),
      args: shape.args?.map(bare),
    };
    const placeholder = takesPairs(shape) ? "NAME=VALUE" : undefined;
    return { ...shape, ...inner, summary: undefined, details: undefined, placeholder };
  }

  const commands = contract.commands.map((command): CommandContract => {
    const { summary, params, complete, returns, ...known } = command;
    // The description stays behind, so what it tells becomes a mark.
    if (mayDestroy(command) !== mayDestroy(known))
      known.effect = mayDestroy(command) ? "destructive" : "harmless";
    // A parent's flags decide where its subcommand's name is found.
    if (
      !parents.has(known.path) &&
      !scopes.some((scope) => isWithin(known.path, scope) || isWithin(scope, known.path))
    )
      return known;
    if (returns !== undefined) reached.add(returns);
    return { ...known, params: params?.map(bare), complete, returns };
  });
  const types: [string, Shape][] = [];
  // The set grows while it is walked.
  for (const name of reached) {
    const type = all.get(name);
    if (type) types.push([name, bare(type)]);
  }
  return canonicalContract({ ...contract, commands, types: Object.fromEntries(types) });
}
