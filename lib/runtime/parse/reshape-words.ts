import { asText } from "../../calls/json.ts";
import { joinWords } from "../../calls/quote.ts";
import { looksLikeFlag } from "../arguments.ts";
import { keyOf } from "../filing.ts";
import {
  addsToNumber,
  fillText,
  holesOf,
  holeValue,
  literalOf,
  loneHole,
  type Pattern,
  spreadHole,
} from "../holes.ts";
import type { Candidate, Change } from "../rest.ts";
import type { ReshapeRule } from "../rule.ts";
import { findRules } from "../run.ts";
import { expandingOf, flagWords, newWord, removeFlags, valuesOf, type Word } from "../serialize/words.ts";
import { readTemplate, type TemplateItem } from "../template.ts";
import { checkArguments } from "../violations/argv.ts";
import { type CommandLine, namesOf, readCommandLine } from "./command-line.ts";
import { type Match, matchTemplate } from "./match-words.ts";
import { lacksFlag, reconcile } from "./names.ts";

type Words = readonly Word[];

/** Whether the contract finds nothing wrong with the words that the template matched. */
function vouchedFor(line: CommandLine, match: Match, target: readonly TemplateItem[]): boolean {
  const { contract, read, words } = line;
  if (!contract || !read.command?.params || match.readsFreeValue) return false;
  const flagIndices = match.flags.flatMap((flag) => [flag.index, flag.valueIndex]);
  const matched = new Set([...match.operands.map(({ index }) => index), ...flagIndices]);
  const faults = checkArguments(read, expandingOf(words), { contract, closed: true });
  const inUnknownCommand = faults.some(({ kind }) => kind === "unknown_command");
  const mended = faults.some(({ index, token }) =>
    index === undefined ? target.some(({ flag }) => flag === token) : matched.has(index),
  );
  return !inUnknownCommand && !mended;
}

/** The template writes a unit behind the number of a flag that takes text. */
function addsUnit({ read }: CommandLine, source: TemplateItem[], target: TemplateItem[]): boolean {
  return source.some(
    ({ flag, value }) =>
      flag !== null &&
      !/number|integer/.test(read.node.flags.get(flag)?.type ?? "") &&
      addsToNumber(value, target.find((item) => item.flag === flag)?.value),
  );
}

function fillWords(pattern: Pattern, { bindings, captured }: Match): Word[] | null {
  const hole = loneHole(pattern);
  const own = hole && hole.separator === null && hole.as === null ? captured.get(hole.name) : undefined;
  if (own) return own;
  if (holesOf(pattern).some(({ name }) => captured.get(name)?.some((word) => word.expands))) return null;
  const value = hole && spreadHole(pattern) ? holeValue(hole, bindings) : fillText(pattern, bindings);
  return value === undefined ? null : [value].flat().map((item) => newWord(asText(item)));
}

function fillTemplate(items: readonly TemplateItem[], match: Match): Word[] | null {
  const words: Word[] = [];
  for (const item of items) {
    const values = item.value ? fillWords(item.value, match) : [];
    if (!values) return null;
    if (item.flag !== null) {
      const { flag, attached } = item;
      words.push(
        ...(item.value ? values.flatMap((value) => flagWords(flag, value, attached)) : [newWord(flag)]),
      );
      continue;
    }
    // A caller's value must not turn into a flag.
    const guarded = literalOf(item.value) !== null || valuesOf(words).includes("--");
    if (!guarded && values.some(({ value }) => /^-[^\d.]/.test(value))) return null;
    words.push(...values);
  }
  const expansions = [...match.captured.values()].flat().filter((word) => word.expands);
  return expansions.every((word) => words.filter((other) => other === word).length === 1) ? words : null;
}

/** The new words go where the first matched operand was, else where the first matched flag was. */
function substitute(
  line: CommandLine,
  rule: ReshapeRule,
  match: Match,
  written: Words,
  target: readonly TemplateItem[],
): Word[] {
  const { words, read } = line;
  const lastOperand = target.findLastIndex(({ flag }) => flag === null);
  if (rule.beforeCommand) return removeFlags(words, match.flags).toSpliced(1, 0, ...written);
  // A flag of the whole tool may have to stay before the command; anything else goes behind it.
  const known = Math.max(read.pathIndices.length, line.shelves[0]?.depth ?? 0);
  const scope = rule.command || lastOperand >= 0 ? known : 0;
  const place =
    match.operands[0]?.index ??
    Math.max(match.flags[0]?.index ?? 1, (read.operands[scope - 1]?.index ?? 0) + 1);
  const gone = new Set(match.operands.map(({ index }) => words[index]));
  const before = match.flags.filter(({ index }) => index < place);
  const after = match.flags.filter(({ index }) => index >= place);
  const head = removeFlags(words.slice(0, place), before);
  const tail = removeFlags(words, after).slice(place);
  const kept = tail.filter((word) => !gone.has(word));
  // Behind a `--` that the template writes, the caller's other flags would become arguments.
  const end = valuesOf(written).indexOf("--");
  if (end < 0) {
    // A flag that is written for one of the caller's stays in its place, behind the arguments that came before it.
    const [flag] = after;
    const first = written.findIndex(({ value }) => looksLikeFlag(value));
    const endsInFlags = first > 0 && target.findIndex((item) => item.flag !== null) > lastOperand;
    const stays = flag && endsInFlags && match.operands.length > 0 && flag.offset === null;
    const between = stays ? words.slice(place, flag.index).filter((word) => !gone.has(word)).length : 0;
    const cut = stays ? first : written.length;
    return [...head, ...written.slice(0, cut), ...kept.toSpliced(between, 0, ...written.slice(cut))];
  }
  const theirs = valuesOf(kept).includes("--") ? valuesOf(kept).indexOf("--") : kept.length;
  return [
    ...head,
    ...written.slice(0, end),
    ...kept.slice(0, theirs),
    ...written.slice(end),
    ...kept.slice(theirs + 1),
  ];
}

/** Bare holes fit any word, so one that is left over, or their flag given as well, shows that these are other words. */
function accountsForAll(
  { run, read, contract }: CommandLine,
  match: Match,
  change: Change<Words> | null,
): boolean {
  if (!change || "conflict" in change) return false;
  const last = match.operands.at(-1)?.index ?? 0;
  if (read.operands.every(({ index }) => index <= last || index > read.end)) return true;
  const faults =
    contract && checkArguments(readCommandLine(run, change.next).read, [], { contract, closed: true });
  return faults?.every(({ kind }) => kind !== "unexpected_argument") === true;
}

function reshape(line: CommandLine, rule: ReshapeRule): Change<Words> | null {
  if (typeof rule.from !== "string" || typeof rule.to !== "string") return null;
  const [source, target] = [readTemplate(rule.from), readTemplate(rule.to)];
  const match = source && matchTemplate(line, rule.command, source);
  if (!source || !match || !target) return null;
  if (vouchedFor(line, match, target) && !addsUnit(line, source, target)) return null;
  const hasOperands = target.some(({ flag }) => flag === null);
  const sameCommand = match.operands.length === 0 && !hasOperands;
  const misfits = rule.beforeCommand
    ? match.flags.some(({ index }) => index < (line.read.operands[0]?.index ?? Infinity))
    : sameCommand && target.some(({ flag }) => flag !== null && lacksFlag(line, flag));
  if (misfits) return null;
  const written = fillTemplate(target, match);
  if (!written) return null;
  const words = substitute(line, rule, match, written, target);
  if (joinWords(valuesOf(words)) === joinWords(valuesOf(line.words))) return null;
  const note = rule.to
    ? `${rule.from} → ${rule.to}${rule.beforeCommand ? " before the command" : ""}`
    : `dropped ${rule.from}`;
  const change = reconcile(line, words, written, note);
  const bare = source.every(({ flag, value }) => flag === null && loneHole(value));
  const shrinks = target.filter(({ flag }) => flag === null).length < source.length;
  return bare && shrinks && !accountsForAll(line, match, change) ? null : change;
}

export function reshapeWords(line: CommandLine): Candidate<Words>[] {
  const present = ["", ...line.read.flags.flatMap(namesOf), ...line.read.operands.map(({ value }) => value)];
  const keys = present.map((word) => keyOf("reshape", word));
  return findRules(line, "reshape", keys).map((entry) => ({ entry, apply: () => reshape(line, entry.rule) }));
}
