import { asText, type Json } from "../../calls/json.ts";
import { joinWords } from "../../calls/quote.ts";
import { asksForHelp, type Flag, looksLikeFlag, takesValue } from "../arguments.ts";
import { resolveShape, spellings } from "../commands.ts";
import type { Param } from "../contract.ts";
import { keyOf } from "../filing.ts";
import { type CommandLine, namesOf, type Slot } from "../parse/command-line.ts";
import { insideSlot } from "../parse/input.ts";
import type { Candidate } from "../rest.ts";
import type { CoerceRule, DefaultRule } from "../rule.ts";
import { type EntryOf, findRules } from "../run.ts";
import { flagWords, newWord, valuesOf, type Word } from "../serialize/words.ts";
import { normalizeInput } from "./input.ts";
import { countIn, dateAt } from "./units.ts";
import { coerceValue, coercionNote, type Mapping, mapValue } from "./values.ts";

type Words = readonly Word[];

function mapSlot(line: CommandLine, slot: Slot, value: string): Mapping | null {
  const shape = slot.param ? resolveShape(slot.param, line.contract) : undefined;
  return mapValue(value, { scene: line, sites: slot.names, shape, text: true });
}

const MAX_STEPS = 8;

/** What a value would come to, so that two spellings of one value can be told to be equal. */
export function normalizedText(line: CommandLine, slot: Slot): string | null {
  let { value } = slot;
  for (let step = 0; value !== null && step < MAX_STEPS; step++) {
    const mapping = mapSlot(line, slot, value);
    if (!mapping) break;
    value = String(mapping.value);
  }
  return value;
}

/** A word is always text, so only a JSON array, a boolean or a measure can be written another way. */
function rewritten(value: string, rule: CoerceRule): Json | undefined {
  if (rule.unit) return (rule.to === "string" ? dateAt : countIn)(rule.unit, value);
  return ["array", "boolean"].includes(rule.to) && !value.trimStart().startsWith("[")
    ? coerceValue(value, rule)
    : undefined;
}

function coerceSlot(line: CommandLine, slot: Slot, value: string): Candidate<Words>[] {
  const [entry] = findRules(line, "coerce", (shelf) =>
    slot.names(shelf).map((name) => keyOf("coerce", name)),
  );
  if (!entry) return [];
  const coerced = rewritten(value, entry.rule);
  const listed = slot.param?.values?.some((allowed) => String(allowed) === value);
  if (coerced === undefined || asText(coerced) === value || listed) return [];
  return [
    {
      entry,
      apply: () => ({
        next: slot.set(asText(coerced)),
        note: coercionNote(entry.rule.param, value, coerced, entry.rule),
      }),
    },
  ];
}

export function normalizeWords(line: CommandLine, slots: readonly Slot[]): Candidate<Words>[] {
  return slots.flatMap((slot) => {
    if (slot.fixed || slot.value === null) return [];
    const others = [...coerceSlot(line, slot, slot.value), ...insideSlot(line, slot, normalizeInput)];
    const mapping = mapSlot(line, slot, slot.value);
    if (!mapping) return others;
    const note = `${slot.label} ${mapping.note}`.trim();
    return [
      { entry: mapping.entry, apply: () => ({ next: slot.set(String(mapping.value)), note }) },
      ...others,
    ];
  });
}

const isShort = (name: string): boolean => !name.startsWith("--");

/** Whether a flag that the contract does not know may be the default's own flag, spelled another way. */
function maySpell({ name, value }: Flag, rule: DefaultRule, real: Param | undefined): boolean {
  const known = real ? spellings(real) : [rule.param];
  // `-abc` may be a cluster that holds it, and `--lim` an abbreviation.
  const holds = (own: string): boolean =>
    own.length === 2 ? isShort(name) && name.includes(own.slice(1)) : own.startsWith(name);
  const sameUse = rule.value === true || value !== null || (isShort(name) && name.length > 2);
  return known.some(holds) || (sameUse && !known.some((own) => isShort(own) === isShort(name)));
}

function missingFlag({ read }: CommandLine, rule: DefaultRule): Word[] {
  const { param, value } = rule;
  const real = read.node.flags.get(param);
  const given = read.flags.some(
    (flag) =>
      namesOf(flag).some((name) => name === param || name === `--no-${param.slice(2)}`) ||
      (!flag.param && !read.command?.complete && maySpell(flag, rule, real)),
  );
  // `log -5` gives a count with no flag.
  const counted = /^\d+$/.test(asText(value)) && read.positionals.some((word) => /^-\d+$/.test(word.value));
  if (given || counted || (read.command?.complete && !real)) return [];
  if (value === true && !takesValue(real)) return [newWord(param)];
  const attached = takesValue(real) === false || typeof value === "boolean";
  return [value].flat().flatMap((item) => flagWords(param, newWord(asText(item)), attached));
}

function missingWords(line: CommandLine, { rule, depth }: EntryOf<"default">): Word[] {
  if (looksLikeFlag(rule.param)) return missingFlag(line, rule);
  const given = line.read.operands.length - Math.max(depth, line.read.pathIndices.length);
  return rule.param === `#${given + 1}` && line.doubt === Infinity
    ? [rule.value].flat().map((item) => newWord(asText(item)))
    : [];
}

export function completeWords(line: CommandLine): Candidate<Words>[] {
  const { words, read } = line;
  const last = read.flags.at(-1);
  // An expansion may hold the very argument, and a flag that lacks its value would swallow the new word.
  const hidden = read.positionals.some(({ index }) => index < read.end && words[index]?.expands);
  const hungry = last?.value === null && takesValue(last.param ?? undefined);
  if (hidden || hungry || asksForHelp(read)) return [];
  return findRules(line, "default", [keyOf("default")]).map((entry) => ({
    entry,
    apply() {
      const added = missingWords(line, entry);
      const place = entry.rule.param.startsWith("#") ? words.length : read.end;
      const note = `added ${joinWords(valuesOf(added))}`;
      return added.length > 0 ? { next: words.toSpliced(place, 0, ...added), note } : null;
    },
  }));
}
