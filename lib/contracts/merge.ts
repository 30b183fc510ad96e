import { canonicalJson, compareText } from "../calls/json.ts";
import { pathWords } from "../runtime/commands.ts";
import type { CommandContract, Contract, Param, Shape } from "../runtime/contract.ts";
import { canonicalContract, same } from "./canonical.ts";
import { keyOf } from "./paths.ts";

function mergeCommand(older: CommandContract | undefined, newer: CommandContract): CommandContract {
  if (!older) return newer;
  const named = new Set(newer.params?.flatMap((param) => [keyOf(param), ...(param.aliases ?? [])]));
  const kept = newer.complete ? [] : (older.params ?? []).filter((param) => !named.has(keyOf(param)));
  return {
    ...older,
    ...newer,
    aliases: [...(older.aliases ?? []), ...(newer.aliases ?? [])],
    params: newer.params ? [...newer.params, ...kept] : older.params,
    effect: older.effect ?? newer.effect,
    safeToRepeat: older.safeToRepeat ?? newer.safeToRepeat,
  };
}

/** A complete description replaces the older one, and a partial one adds to it. The older marks stay. */
export function mergeContracts(older: Contract, newer: Contract): Contract {
  const next = canonicalContract(newer);
  if (older.form !== next.form) return next;
  const before = new Map(older.commands.map((command) => [command.path, command]));
  const after = new Map(next.commands.map((command) => [command.path, command]));
  const prefixes = (path: string): string[] =>
    pathWords(path).map((_, at, all) => all.slice(0, at + 1).join(" "));
  const implied = new Set(next.commands.flatMap(({ path }) => prefixes(path)));
  const isGone = (path: string): boolean =>
    prefixes(path).some(
      (own, at, all) => after.get(all[at - 1] ?? "")?.subcommandsComplete && !implied.has(own),
    );
  return canonicalContract({
    form: next.form,
    toolVersion: next.toolVersion ?? older.toolVersion,
    commands: [
      ...older.commands.filter(({ path }) => !after.has(path) && !isGone(path)),
      ...next.commands.map((command) => mergeCommand(before.get(command.path), command)),
    ],
    types: { ...older.types, ...next.types },
  });
}

export interface ContractChange {
  change: "added" | "removed" | "changed";
  /** The command path; null for a change to a named type or to the whole contract. */
  command: string | null;
  /** One readable line. */
  text: string;
}

type Described = Shape & Partial<Param> & Partial<CommandContract>;
type Found = Omit<ContractChange, "command">;

function compare(place: string, a: Described | undefined, b: Described | undefined): Found[] {
  if (!a || !b)
    return a || b ? [{ change: a ? "removed" : "added", text: `${a ? "Removed" : "Added"} ${place}` }] : [];
  const facts = ({
    params,
    fields,
    args,
    items,
    summary,
    details,
    placeholder,
    path,
    ...own
  }: Described): Map<string, unknown> => new Map(Object.entries(own));
  const inner = (value: Described): Map<string, Described> =>
    new Map(
      [...(value.params ?? []), ...(value.fields ?? []), ...(value.args ?? [])].map((p) => [keyOf(p), p]),
    );
  const show = (value: unknown): string => (value === undefined ? "unset" : canonicalJson(value));
  const changed = paired(facts(a), facts(b))
    .filter(([, from, to]) => !same(from, to))
    .map(
      ([key, from, to]): Found => ({
        change: "changed",
        text: `${place}: ${key} ${show(from)} → ${show(to)}`,
      }),
    );
  return [
    ...changed,
    ...compare(`${place}.*`, a.items, b.items),
    ...paired(inner(a), inner(b)).flatMap(([key, from, to]) => compare(`${place} ${key}`, from, to)),
  ];
}

function paired<T>(a: Map<string, T>, b: Map<string, T>): [string, T | undefined, T | undefined][] {
  return [...new Set([...a.keys(), ...b.keys()])]
    .sort(compareText)
    .map((key) => [key, a.get(key), b.get(key)]);
}

/** What changed from `a` to `b`, summaries aside. */
export function diffContracts(a: Contract, b: Contract): ContractChange[] {
  const [from, to] = [canonicalContract(a), canonicalContract(b)];
  const commands = (contract: Contract): Map<string, Described> =>
    new Map(contract.commands.map((command) => [command.path, command]));
  const types = (contract: Contract): Map<string, Described> => new Map(Object.entries(contract.types ?? {}));
  const whole = (["form", "toolVersion"] as const)
    .filter((key) => a[key] !== b[key])
    .map((key): Found => ({ change: "changed", text: `${key} ${a[key] ?? "unset"} → ${b[key] ?? "unset"}` }));
  const typed = paired(types(from), types(to)).flatMap(([name, x, y]) => compare(`type ${name}`, x, y));
  return [
    ...paired(commands(from), commands(to)).flatMap(([command, x, y]) =>
      compare(command || "the tool", x, y).map((found) => ({ ...found, command })),
    ),
    ...[...whole, ...typed].map((found) => ({ ...found, command: null })),
  ];
}
