import { type Flag, mayLackValue, type Operand } from "../arguments.ts";
import { pathWords } from "../commands.ts";
import { type Bindings, bind, literalOf, loneHole, matchText, type Pattern, spreadHole } from "../holes.ts";
import { valueWord, type Word } from "../serialize/words.ts";
import type { FlagTemplate, TemplateItem } from "../template.ts";
import { type CommandLine, namesOf } from "./command-line.ts";
import { mayBeValue } from "./doubt.ts";

export interface Match {
  bindings: Bindings;
  /** The caller's own words, for the holes that took whole ones. */
  captured: Map<string, Word[]>;
  operands: Operand[];
  flags: Flag[];
  /** The template picks a value apart, which the contract leaves free and so cannot vouch for. */
  readsFreeValue: boolean;
}

function matchWords(pattern: Pattern, words: readonly Word[], match: Match): boolean {
  const hole = loneHole(pattern);
  const whole = hole !== null && hole.separator === null && hole.as === null;
  if (words.some((word) => word.expands) && (!whole || match.bindings.has(hole.name))) return false;
  if (whole) {
    if (match.captured.get(hole.name)?.some((word) => word.expands)) return false;
    match.captured.set(hole.name, [...words]);
  }
  const values = words.map((word) => word.value);
  if (hole && spreadHole(pattern)) return values.length > 0 && bind(match.bindings, hole.name, values);
  return values[0] !== undefined && matchText(pattern, values[0], match.bindings);
}

function matchOperands(line: CommandLine, skip: number, patterns: readonly Pattern[], match: Match): boolean {
  const available = line.read.operands.slice(skip).filter(({ index }) => index < line.read.end);
  let position = 0;
  for (const pattern of patterns) {
    const count = spreadHole(pattern) ? available.length - patterns.length + 1 : 1;
    const taken = available.slice(position, position + Math.max(count, 0));
    const words = taken.flatMap(({ index, value }) => {
      const word = line.words[index];
      return word ? [word.value === value ? word : { ...word, value, source: null }] : [];
    });
    const reach = spreadHole(pattern) ? line.words.length : (taken[0]?.index ?? 0);
    if (reach > line.doubt || !matchWords(pattern, words, match)) return false;
    match.operands.push(...taken);
    position += taken.length;
  }
  return true;
}

function matchFlag(line: CommandLine, { flag: name, value }: FlagTemplate, match: Match): boolean {
  const free = line.read.flags.filter(
    (flag) =>
      namesOf(flag).includes(name) &&
      !match.flags.includes(flag) &&
      !mayLackValue(flag) &&
      !mayBeValue(flag, line.read) &&
      !line.words[flag.index]?.expands,
  );
  const groups = value && spreadHole(value) ? [free] : free.map((flag) => [flag]);
  return groups.some((flags) => {
    const words = flags.flatMap((flag) => valueWord(line.words, flag) ?? []);
    const trial = { ...match, bindings: new Map(match.bindings), captured: new Map(match.captured) };
    if (value ? words.length < flags.length || !matchWords(value, words, trial) : words.length > 0)
      return false;
    Object.assign(match, trial);
    match.flags.push(...flags);
    match.readsFreeValue ||= value !== null && !loneHole(value) && flags.some(({ param }) => !param?.values);
    return true;
  });
}

export function matchTemplate(
  line: CommandLine,
  command: string | undefined,
  items: readonly TemplateItem[],
): Match | null {
  const match: Match = {
    bindings: new Map(),
    captured: new Map(),
    operands: [],
    flags: [],
    readsFreeValue: false,
  };
  const patterns = items.flatMap((item) => (item.flag === null ? [item.value] : []));
  const matched =
    matchOperands(line, pathWords(command).length, patterns, match) &&
    items.every((item) => item.flag === null || matchFlag(line, item, match));
  // With nothing literal to show the mistake, `$ARGS` may well expand to a valid call.
  const anchored = match.flags.length > 0 || patterns.some((pattern) => literalOf(pattern) !== null);
  const expands = [...match.captured.values()].flat().some((word) => word.expands);
  match.flags.sort((a, b) => a.index - b.index || (a.offset ?? 0) - (b.offset ?? 0));
  return matched && (anchored || !expands) ? match : null;
}
