import { canonicalJson, isObject, type Json } from "../../calls/json.ts";
import { findCommand, findRoute, inputShape, pathWords, shapeAt } from "../commands.ts";
import type { CommandContract } from "../contract.ts";
import { keyOf } from "../filing.ts";
import {
  addsToNumber,
  type Bindings,
  bind,
  fillText,
  holeValue,
  loneHole,
  matchText,
  readPattern,
} from "../holes.ts";
import type { Candidate, Change } from "../rest.ts";
import type { InputTemplate } from "../rule.ts";
import { hasShelf, shelvesFor, type ToolRules } from "../rulebook.ts";
import { findRules, hasRules, type Run } from "../run.ts";
import { entriesOf, getAt, removeAt, setAt } from "../serialize/input.ts";
import { patternsIn } from "../template.ts";
import { checkValue } from "../violations/values.ts";
import type { Input } from "./input.ts";
import { clash } from "./keys.ts";
import { restOf } from "./rest-keys.ts";

export interface Operation {
  name: string;
  input: Json;
}

/** An operation's input, read with its contract and its rules. */
export interface OperationInput extends Input {
  name: string;
  /** The command path: `name` in its real spelling, or the route that it belongs to. */
  path: string;
  command: CommandContract | null;
  tool: ToolRules;
}

export function readOperation(run: Run, tool: ToolRules, { name, input }: Operation): OperationInput {
  const contract = tool.contract?.form === "argv" ? undefined : tool.contract;
  const command = contract ? findCommand(contract, name) : null;
  const path = command?.path ?? (hasShelf(tool, name) ? name : (findRoute(name, tool.routes) ?? name));
  const shelves = shelvesFor(tool, pathWords(path));
  return {
    run,
    shelves,
    contract,
    tool,
    name,
    path,
    command,
    value: input,
    shape: inputShape(command),
    outer: 0,
    found: undefined,
  };
}

function matches(template: Json, value: Json | undefined, bindings: Bindings, exact: boolean): boolean {
  if (value === undefined) return false;
  if (typeof template === "string") {
    const pattern = readPattern(template);
    const hole = loneHole(pattern);
    if (hole && !hole.separator && !hole.as) return bind(bindings, hole.name, value);
    if (hole?.as === "number" && typeof value === "number") return bind(bindings, hole.name, value);
    return typeof value === "string" && matchText(pattern, value, bindings);
  }
  if (typeof template !== "object" || template === null) return template === value;
  if (Array.isArray(template) ? !Array.isArray(value) : !isObject(value)) return false;
  // An array is replaced whole, so nothing in it may go unmatched.
  const whole = exact || Array.isArray(template);
  const wanted = entriesOf(template);
  if ((whole || wanted.length === 0) && wanted.length !== entriesOf(value).length) return false;
  return wanted.every(([key, item]) => matches(item, getAt(value, [key]), bindings, whole));
}

function fill(template: Json, bindings: Bindings): Json | undefined {
  if (typeof template === "string") {
    const pattern = readPattern(template);
    const hole = loneHole(pattern);
    return hole ? holeValue(hole, bindings) : fillText(pattern, bindings);
  }
  if (typeof template !== "object" || template === null) return template;
  const filled = entriesOf(template).map(([key, item]) => [key, fill(item, bindings)] as const);
  if (filled.some(([, item]) => item === undefined)) return undefined;
  return Array.isArray(template)
    ? filled.map(([, item]) => item as Json)
    : (Object.fromEntries(filled) as Json);
}

function leavesOf(template: Json, keys: string[] = []): string[][] {
  const children = isObject(template) ? Object.entries(template) : [];
  if (children.length === 0) return keys.length > 0 ? [keys] : [];
  return children.flatMap(([key, item]) => leavesOf(item, [...keys, key]));
}

/** Whether the contract finds nothing wrong with the keys that the templates name. */
function vouchedFor(
  { contract, command, value, shape }: OperationInput,
  from: InputTemplate,
  to: InputTemplate,
): boolean {
  const picksApart = patternsIn(from.input).some((pattern) => pattern.length > 1);
  const addsUnit = leavesOf(from.input).some((keys) => {
    const [given, written] = [from, to].map(({ input }) => patternsIn(getAt(input, keys) ?? null)[0]);
    return shapeAt(shape, keys, contract)?.type === "string" && addsToNumber(given, written);
  });
  if (!contract || !command?.params || picksApart || addsUnit) return false;
  return !checkValue(value, shape, [], { contract, closed: true }).some(({ kind, keys: [key = ""] = [] }) =>
    Object.hasOwn(kind === "missing_required" ? { ...from.input, ...to.input } : from.input, key),
  );
}

function reshape(
  operation: OperationInput,
  from: InputTemplate,
  to: InputTemplate,
): Change<Operation> | null {
  const bindings: Bindings = new Map();
  const start = operation.value ?? {};
  const found = Object.entries(from.input).every(([key, item]) =>
    matches(item, getAt(start, [key]), bindings, false),
  );
  if (!found || (from.name ?? operation.path) !== operation.path) return null;
  const name = to.name ?? operation.name;
  const target = readOperation(operation.run, operation.tool, { name, input: start });
  const holder = leavesOf(to.input).find((keys) => getAt(to.input, keys) === from.rest);
  const rest = from.rest && holder ? restOf(operation, from.input, target, holder) : null;
  if (from.rest ? !rest : vouchedFor(operation, from, to)) return null;
  const describe = ({ name = "", input }: InputTemplate, others: Json | undefined): string =>
    `${name}(${[...Object.keys(input), ...entriesOf(others).map(([key]) => key)].join(", ")})`;
  const spread = to.rest ? fill(to.rest, bindings) : {};
  if (!isObject(spread)) return null;
  const note = `${describe(from, rest)} → ${describe(to, spread)}`;
  const within = (keys: string[], members: Json): [string[], Json][] =>
    entriesOf(members).map(([key, value]) => [[...keys, key], value]);
  const writes = leavesOf(to.input).flatMap((keys): [string[], Json | undefined][] =>
    rest && keys.join() === holder?.join()
      ? within(keys, rest)
      : [[keys, fill(getAt(to.input, keys) ?? null, bindings)]],
  );
  let input: Json | undefined = [
    ...leavesOf(from.input),
    ...entriesOf(rest).map(([key]) => [key]),
  ].reduce<Json>((left, keys) => removeAt(left, keys, true), start);
  for (const [keys, value] of [...writes, ...within([], spread)]) {
    if (value === undefined) return null;
    const existing = getAt(input, keys);
    const conflict = existing === undefined ? null : clash(target, keys, value, existing, note);
    if (conflict) return { conflict };
    if (existing === undefined) input = setAt(input, keys, value);
    if (input === undefined) return null;
  }
  const same = name === operation.name && canonicalJson(input) === canonicalJson(start);
  return same ? null : { next: { name, input }, note };
}

/** `GET /page/{id}` → `GET /pages/{id}` carries the request's own id over. */
function renamed(name: string, from: string, to: string): string {
  const bindings: Bindings = new Map();
  return (matchText(readPattern(from), name, bindings) && fillText(readPattern(to), bindings)) || to;
}

const NAME_ALIASES = [keyOf("command"), keyOf("alias")];

/** Aliases of an operation's name, and templates. */
export function mendOperation(operation: OperationInput): Candidate<Operation>[] {
  const { name, path, command, value } = operation;
  // Such an alias is filed under its own name, never with the whole tool's rules.
  if (!operation.shelves[0]?.depth && path !== "" && !hasRules(operation, "reshape")) return [];
  const aliases = findRules(operation, "alias", NAME_ALIASES).filter(
    ({ rule }) => !command && rule.from === path,
  );
  const keys = (): string[] =>
    ["", ...entriesOf(value).map(([key]) => key)].map((key) => keyOf("reshape", key));
  return [
    ...aliases.map((entry) => {
      const { from, to } = entry.rule;
      const next = { name: renamed(name, from, to), input: value };
      return { entry, apply: () => ({ next, note: `${from} → ${to}` }) };
    }),
    ...findRules(operation, "reshape", keys).map((entry) => {
      const { from, to } = entry.rule;
      return {
        entry,
        apply: () =>
          typeof from === "string" || typeof to === "string" ? null : reshape(operation, from, to),
      };
    }),
  ];
}
