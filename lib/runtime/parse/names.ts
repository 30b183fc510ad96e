import { asksForHelp, type Flag, mayLackValue, takesValue } from "../arguments.ts";
import { pathWords } from "../commands.ts";
import { keyOf } from "../filing.ts";
import { countIn } from "../normalize/units.ts";
import { normalizedText } from "../normalize/words.ts";
import type { Candidate, Change } from "../rest.ts";
import type { AliasRule, IgnoreRule } from "../rule.ts";
import { findRules, inForce } from "../run.ts";
import {
  flagWords,
  newWord,
  pasteable,
  removeFlags,
  replaceFlagWord,
  valueWord,
  type Word,
} from "../serialize/words.ts";
import { show } from "../violations/violation.ts";
import { type CommandLine, flagSlot, namesOf, readCommandLine } from "./command-line.ts";
import { mayBeValue } from "./doubt.ts";

type Words = readonly Word[];

/** Where a rule wrote a flag that the caller also gave: equal values collapse, and different ones are refused. */
export function reconcile(
  before: CommandLine,
  words: Words,
  written: Words,
  note: string,
): Change<Words> | null {
  const line = readCommandLine(before.run, words);
  const isOurs = (flag: Flag): boolean => written.some((word) => word === words[flag.index]);
  const meaning = (flag: Flag): string | null => normalizedText(line, flagSlot(line, flag));
  const repeated: Flag[] = [];
  for (const ours of line.read.flags.filter(isOurs)) {
    const theirs = line.read.flags.filter((flag) => !isOurs(flag) && namesOf(flag).includes(ours.name));
    const [first] = theirs;
    // If either went without a value, the word after the other is no value either.
    if (!first || [ours, first].some((flag) => flag.guessed && flag.value === null)) continue;
    if ([ours, ...theirs].some((flag) => flagSlot(line, flag).fixed)) return null;
    if (theirs.some((flag) => meaning(flag) === meaning(ours))) {
      repeated.push(ours);
      continue;
    }
    const both = ours.param?.repeats ? pasteable(words) : null;
    const advice = both ? `If you mean both, run: ${both}` : `Give ${ours.name} once.`;
    const [a, b] = [ours, first].map((flag) => show(flag.value ?? true));
    return { conflict: `${note} sets ${ours.name} to ${a}, but it is also given as ${b}. ${advice}` };
  }
  return { next: removeFlags(words, repeated), note };
}

/** The contract lists every flag of the command, and this is not among them. */
export function lacksFlag({ read }: CommandLine, name: string): boolean {
  return read.command?.complete === true && read.node.children.size === 0 && !read.node.flags.has(name);
}

/** Only a value that converts is carried over, since another would be counted in the wrong unit. */
function convertFlag(
  line: CommandLine,
  [flag, ...others]: readonly Flag[],
  rule: AliasRule,
): Change<Words> | null {
  const sure = flag && others.length === 0 && !flagSlot(line, flag).fixed;
  const count = sure && rule.unit ? countIn(rule.unit, flag.value, rule.fromUnit) : undefined;
  if (!flag || count === undefined || lacksFlag(line, rule.to)) return null;
  const written = flagWords(rule.to, newWord(`${count}`));
  const apart = flag.valueIndex === flag.index ? line.words : line.words.toSpliced(flag.index + 1, 1);
  const note = `${rule.from} ${show(flag.value)} → ${rule.to} ${count}`;
  return reconcile(line, replaceFlagWord(apart, flag, written), written, note);
}

function renameFlag(
  line: CommandLine,
  flags: readonly Flag[],
  { from, to }: AliasRule,
): Change<Words> | null {
  if (lacksFlag(line, to)) return null;
  const written: Word[] = [];
  const words = flags.reduceRight((rest, flag) => {
    const attached = flag.valueIndex === flag.index ? valueWord(line.words, flag) : null;
    const needsEquals = flag.offset === null || takesValue(line.read.node.flags.get(to)) === false;
    const replacement = flagWords(to, attached, needsEquals);
    written.push(...replacement);
    return replaceFlagWord(rest, flag, replacement);
  }, line.words);
  return reconcile(line, words, written, `${from} → ${to}`);
}

function dropFlag(line: CommandLine, flags: readonly Flag[], rule: IgnoreRule): Change<Words> | null {
  const dropped = flags
    .map((flag) => (rule.takesValue || flag.valueIndex === flag.index ? flag : { ...flag, valueIndex: null }))
    .filter((flag) => !flagSlot(line, flag).fixed && !mayLackValue(flag));
  return dropped.length > 0
    ? { next: removeFlags(line.words, dropped), note: `dropped ${rule.param}` }
    : null;
}

function mendFlags(line: CommandLine): Candidate<Words>[] {
  const unknown = line.read.flags.filter(
    (flag) => !flag.param && !line.words[flag.index]?.expands && !mayBeValue(flag, line.read),
  );
  return [...new Set(unknown.map((flag) => flag.name))].flatMap((name) => {
    const flags = (): Flag[] => unknown.filter((flag) => flag.name === name);
    return [
      ...findRules(line, "alias", [keyOf("alias", name)]).map((entry) => ({
        entry,
        apply: () => (entry.rule.unit ? convertFlag : renameFlag)(line, flags(), entry.rule),
      })),
      ...findRules(line, "ignore", [keyOf("ignore", name)]).map((entry) => ({
        entry,
        apply: () => dropFlag(line, flags(), entry.rule),
      })),
    ];
  });
}

function renameCommand({ words, read }: CommandLine, { from, to }: AliasRule): Change<Words> | null {
  const old = read.operands.slice(0, pathWords(from).length);
  const isArgument = read.node.children.size === 0 && read.node.positionals.length > 0;
  // A command with none beneath it prints its help whatever follows, and so does a group with a `help` command.
  const { command, children } = read.node;
  const isHelped = asksForHelp(read) && command?.params && (children.size === 0 || children.has("help"));
  if (old.length <= read.pathIndices.length || isArgument || isHelped) return null;
  const path = pathWords(to).map(newWord);
  const next = words.flatMap((word, index) => {
    const at = old.findIndex((operand) => operand.index === index);
    return at < 0 ? [word] : path.slice(at, at === old.length - 1 ? undefined : at + 1);
  });
  return { next, note: `${from} → ${to}` };
}

/** Only a bare name is renamed: a path names one particular file. */
function renameProgram({ run, words, read }: CommandLine): Candidate<Words>[] {
  return (run.book.renames.get(words[0]?.value ?? "") ?? []).flatMap((entry) => {
    const { rule } = entry;
    const inScope = pathWords(rule.command).every((word, at) => read.operands[at]?.value === word);
    if (rule.type !== "alias" || !inScope || !inForce(run, entry)) return [];
    const next = [...pathWords(rule.to).map(newWord), ...words.slice(1)];
    return [{ entry, apply: () => ({ next, note: `${rule.from} → ${rule.to}` }) }];
  });
}

/** Aliases of programs, commands and flags, and ignored flags. A real name is never touched. */
export function mendNames(line: CommandLine): Candidate<Words>[] {
  const commands = findRules(line, "alias", [keyOf("command")]).map((entry) => ({
    entry,
    apply: () => renameCommand(line, entry.rule),
  }));
  return [...renameProgram(line), ...commands, ...mendFlags(line)];
}
