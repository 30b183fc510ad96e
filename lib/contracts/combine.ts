import { canonicalJson, compareText } from "../calls/json.ts";
import { agreed, groupBy } from "../memo.ts";
import { spellings } from "../runtime/commands.ts";
import type { CommandContract, Contract, Param, Shape } from "../runtime/contract.ts";
import { canonicalContract } from "./canonical.ts";

const present = <T>(items: readonly (T | undefined)[]): T[] => items.filter((item) => item !== undefined);
const least = (texts: readonly (string | undefined)[]): string | undefined =>
  present(texts).sort(compareText)[0];

const grouped = <T>(items: readonly T[], key: (item: T) => string): T[][] => [
  ...groupBy(items, key).values(),
];

/** The shape that admits whatever one of these admits. */
export function eitherShape(shapes: readonly Shape[]): Shape {
  const all = <T>(pick: (shape: Shape) => T | undefined): T[] | undefined => {
    const found = present(shapes.map(pick));
    return found.length === shapes.length && found.length > 0 ? found : undefined;
  };
  const types = shapes.map((shape) => shape.type);
  const numeric = types.length > 0 && types.every((type) => type === "number" || type === "integer");
  const lists = all((shape) => shape.values)?.sort((a, b) => compareText(canonicalJson(a), canonicalJson(b)));
  const [minimums, maximums] = [all((shape) => shape.minimum), all((shape) => shape.maximum)];
  const [items, fields] = [all((shape) => shape.items), all((shape) => shape.fields)];
  return {
    type: agreed(types) ?? (numeric ? "number" : undefined),
    values: lists && [...new Set(lists.flat())],
    minimum: minimums && Math.min(...minimums),
    maximum: maximums && Math.max(...maximums),
    nullable: shapes.some((shape) => shape.nullable),
    items: items && eitherShape(items),
    fields: fields && eitherParams(fields),
    complete: fields && shapes.every((shape) => shape.complete),
    ref: agreed(shapes.map((shape) => shape.ref)),
  };
}

function eitherParams(lists: readonly Param[][]): Param[] {
  // A usage line shows `-n` where the full help shows `-n, --limit`.
  const realNames = new Map<string, string>();
  for (const param of lists.flat().sort((a, b) => compareText(a.name, b.name))) {
    for (const alias of param.aliases ?? []) if (!realNames.has(alias)) realNames.set(alias, param.name);
  }
  const nameOf = (param: Param): string =>
    (param.aliases ? undefined : realNames.get(param.name)) ?? param.name;
  const key = (param: Param): string =>
    param.position === undefined ? `=${nameOf(param)}` : `#${param.position}`;
  return grouped(lists.flat(), key).map((group) => {
    const name = least(group.map(nameOf)) ?? "";
    const args = present(group.map((param) => param.args));
    const position = group[0]?.position;
    return {
      ...eitherShape(group),
      name,
      position,
      aliases:
        position === undefined ? group.flatMap(spellings).filter((other) => other !== name) : undefined,
      required: group.length >= lists.length && group.every((param) => param.required),
      repeats: group.some((param) => param.repeats),
      optionalValue: group.some((param) => param.optionalValue),
      inherited: group.some((param) => param.inherited),
      in: agreed(group.map((param) => param.in)),
      args: args.length > 0 ? eitherParams(args) : undefined,
      summary: least(group.map((param) => param.summary)),
      details: least(group.map((param) => param.details)),
      placeholder: least(group.map((param) => param.placeholder)),
    };
  });
}

function eitherCommand(group: readonly CommandContract[]): CommandContract {
  const lists = present(group.map((command) => command.params));
  const effects = present(group.map((command) => command.effect));
  const repeatable = present(group.map((command) => command.safeToRepeat));
  return {
    path: group[0]?.path ?? "",
    aliases: group.flatMap((command) => command.aliases ?? []),
    summary: least(group.map((command) => command.summary)),
    params: lists.length > 1 ? eitherParams(lists) : lists[0],
    // The union holds all that a complete list held.
    complete: group.some((command) => command.complete),
    subcommandsComplete: group.some((command) => command.subcommandsComplete),
    abbreviates: group.some((command) => command.abbreviates),
    returns: agreed(present(group.map((command) => command.returns))),
    effect: effects.includes("destructive") ? "destructive" : effects[0],
    safeToRepeat: repeatable.length > 0 ? repeatable.every(Boolean) : undefined,
  };
}

/** The union of what the fragments say, in any order; where they disagree, the more permissive reading. */
export function combineFragments(fragments: Contract[]): Contract {
  const form = fragments.map((fragment) => fragment.form).sort(compareText)[0] ?? "argv";
  const alike = fragments.filter((fragment) => fragment.form === form);
  const types = grouped(
    alike.flatMap((fragment) => Object.entries(fragment.types ?? {})),
    ([name]) => name,
  ).map((group) => [
    group[0]?.[0],
    group.length > 1 ? eitherShape(group.map(([, type]) => type)) : group[0]?.[1],
  ]);
  const commands = alike.flatMap((fragment) => fragment.commands);
  return canonicalContract({
    form,
    toolVersion: agreed(present(alike.map((fragment) => fragment.toolVersion))),
    commands: grouped(commands, (command) => command.path).map(eitherCommand),
    types: Object.fromEntries(types),
  });
}
