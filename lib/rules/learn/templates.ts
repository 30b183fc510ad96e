import { isObject, type Json, type JsonObject, parseJson } from "../../calls/json.ts";
import { isNumeric } from "../../lexicon/spelling.ts";
import { wordsIn } from "../../lexicon/words.ts";
import { pathWords } from "../../runtime/commands.ts";
import type { ReshapeRule } from "../../runtime/rule.ts";
import { writeTemplate } from "../../runtime/template.ts";
import { paramOf } from "../interface.ts";
import { commonPath, scoped } from "../paths.ts";
import type { Facts } from "./facts.ts";
import { type Change, isKept, wraps } from "./pairing.ts";
import { type Arg, isPositional, textOf } from "./reading.ts";

type Shape = Pick<ReshapeRule, "command" | "from" | "to">;

interface Slot {
  arg: Arg;
  value: Json | undefined;
}

const literal = (text: string): string => text.replace(/\{([A-Za-z_]\w*)\}/g, "{{$1}}");

/** A JSON value with `hole` wherever it holds the caller's value. */
function withHole(value: Json, given: string, hole: string): Json {
  if (textOf(value) === given) return hole;
  if (Array.isArray(value)) return value.map((item) => withHole(item, given, hole));
  if (!isObject(value)) return typeof value === "string" ? literal(value) : value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withHole(item, given, hole)]));
}

const leavesOf = (value: Json): Json[] =>
  typeof value === "object" && value !== null ? Object.values(value).flatMap(leavesOf) : [value];

/**
 * The fix's value with a hole for the caller's. Undefined where it holds that value twice, or others beside it:
 * a second one may be equal by chance, and the others are that one caller's.
 */
function around(to: Arg, given: string, name: string, argv: boolean): Json | undefined {
  const hole = `{${name}}`;
  const text = textOf(to.value);
  const structure = argv && /^[{[]/.test(text) ? parseJson(text) : to.value;
  if (typeof structure !== "object") {
    const pieces = text.split(given);
    return pieces.length === 2 ? pieces.map(literal).join(hole) : undefined;
  }
  const shaped = withHole(structure, given, hole);
  if (leavesOf(shaped).join() !== hole) return undefined;
  if (!argv) return shaped;
  const quoted = text.includes(JSON.stringify(given));
  return JSON.stringify(shaped).replaceAll(`"${hole}"`, quoted ? hole : `{${name}:json}`);
}

function holeName(change: Required<Change>, command: string, facts: Facts, taken: Set<string>): string {
  const { from, to } = change;
  const printed = isPositional(to) ? paramOf(facts.contract, command, to.param)?.name : undefined;
  const flag = !isPositional(from) ? from.param : wraps(from, to) ? "text" : to.param;
  const words = wordsIn(printed && /^\w+$/.test(printed) ? printed : flag);
  const wanted =
    words
      .filter((word) => /^[a-z]\w*$/.test(word))
      .slice(-2)
      .join("_") || "arg";
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${wanted}${count}`;
  taken.add(name);
  return name;
}

/** Positional arguments in order, then flags; switches last, or they would take the next word. */
function argvTemplate(path: string[], slots: Slot[]): string {
  const rank = ({ arg, value }: Slot): number =>
    isPositional(arg) ? Number(arg.param.slice(1)) : value === undefined ? 2000 : 1000;
  const words = slots
    .toSorted((a, b) => rank(a) - rank(b) || (a.arg.param < b.arg.param ? -1 : 1))
    .flatMap(({ arg, value }) => [
      ...(isPositional(arg) ? [] : [arg.param]),
      ...(value === undefined ? [] : [textOf(value)]),
    ]);
  return writeTemplate([...path, ...words]);
}

const inputTemplate = (slots: Slot[]): JsonObject =>
  Object.fromEntries(slots.map(({ arg, value }) => [arg.param, value ?? null]));

/**
 * The template that makes these changes to any call of the same shape. What was carried over becomes a
 * hole, and so does what `isIncidental` says the retry changed for reasons of its own.
 */
export function templateFor(
  edit: { from: string; to: string; changes: Change[] },
  facts: Facts,
  isIncidental: (change: Change) => boolean,
): Shape | null {
  const argv = facts.contract.form === "argv";
  const [source, target, taken]: [Slot[], Slot[], Set<string>] = [[], [], new Set()];
  for (const change of edit.changes) {
    const { from, to } = change;
    if ([from, to].some((arg) => arg?.param.includes("."))) return null;
    const carried =
      from?.value !== undefined && to && (isKept(change) || textOf(from.value) === textOf(to.value));
    if (from && to && (carried || wraps(from, to) || isIncidental(change))) {
      const name = holeName({ from, to }, edit.to, facts, taken);
      const wrapped = !carried && wraps(from, to);
      const value = wrapped ? around(to, textOf(from.value), name, argv) : `{${name}}`;
      if (value === undefined) return null;
      // `--seconds 5m` must not become `5ms`, nor `total=41` `total=total=41`.
      const counts =
        wrapped &&
        typeof value === "string" &&
        !/^[[{]/.test(textOf(to.value)) &&
        isNumeric(textOf(from.value));
      source.push({ arg: from, value: counts ? `{${name}:number}` : `{${name}}` });
      target.push({ arg: to, value });
      continue;
    }
    if (from?.opaque || to?.opaque) return null;
    const fixed = (arg: Arg): Slot => ({
      arg,
      value: typeof arg.value === "string" ? literal(arg.value) : arg.value,
    });
    if (from) source.push(fixed(from));
    if (to) target.push(fixed(to));
  }
  if (!argv) {
    const name = (path: string): { name?: string } => (edit.from === edit.to ? {} : { name: path });
    const sides = {
      from: { ...name(edit.from), input: inputTemplate(source) },
      to: { ...name(edit.to), input: inputTemplate(target) },
    };
    return { ...scoped(edit.from === edit.to ? edit.from : ""), ...sides };
  }
  const scope = commonPath([edit.from, edit.to]);
  const beyond = (path: string): string[] => pathWords(path).slice(pathWords(scope).length);
  return {
    ...scoped(scope),
    from: argvTemplate(beyond(edit.from), source),
    to: argvTemplate(beyond(edit.to), target),
  };
}
