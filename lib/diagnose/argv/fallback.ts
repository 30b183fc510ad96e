import type { ArgvInvocation } from "../../calls/invocation.ts";
import { undashed } from "../../lexicon/words.ts";
import { looksLikeFlag } from "../../runtime/arguments.ts";
import { isMappable } from "../fingerprint.ts";
import { forwardsArguments, hasSubcommands } from "../programs.ts";
import type { Holes } from "../wording.ts";
import type { Says } from "./complaint.ts";
import { flagsOf, letterOf, operandIndices, type TypedFlag } from "./words.ts";

const UNKNOWN =
  /\b(unknown|unrecogni[sz]ed|unsupported|unexpected|undefined|illegal|invalid|no such|bad|(not|\w+n't) (an? )?(\w+ )?(recogni[sz]ed?|understand|know|support(ed)?|valid|known|defined|understood|accept(ed)?|allowed|expected)|no (flag|option|(sub)?command) (registered|named|called|match\w+)|no longer (supported|available)|(was|been) removed)\b/i;
const LACKS_VALUE =
  /\b(requires|needs|expects|expected|missing|takes|without) (an? |one |its |another )?(\w+ )?(value|argument|parameter|operand|input)s?\b(?! (between|of|in|from))|\b(value|argument) (is )?(missing|required|expected)|\bno \w+ (was )?(specified|provided|given|supplied)/i;
const REFUSES_VALUE =
  /\b(must be|should be|(needs|has) to be|error parsing|expects?|expected|one of|out of range|(cannot|can't|could ?n[o']t|failed to|unable to) (parse|convert|scan|interpret)|(is |^)not an?|requires an? [\w -]*(integer|number))\b/i;
const LACKS_FLAG =
  /\b(required|mandatory|missing|must (be )?(provide|specif|suppl|pass|give|set|have a value)|no (value|input) (was )?(provided|given|specified)|expected (an? )?(input|value) for|please (provide|specify|pass))/i;
const LACKS_LAST = /^(expected|missing|needs) (an? |another )?([\w-]+ )?(argument|value)\.?$/i;
const CONFLICT = /cannot be (used|combined)|mutually exclusive|incompatible|conflicts with/i;
const NO_COMMAND = /not found|not exist|is not an? |^expected/i;
const SURPLUS =
  /(unexpected|extra\w*|surplus|excess|stray|too many) ([\w-]+ )?(arg|operand|param|positional)/i;
/** No guess is made about a sentence that holds none of these. */
export const KEY_WORDS = [
  UNKNOWN,
  LACKS_VALUE,
  REFUSES_VALUE,
  LACKS_FLAG,
  LACKS_LAST,
  CONFLICT,
  NO_COMMAND,
  SURPLUS,
];
export const ABSENT =
  /\b(no such file|not found|does not exist|denied|unauthori[sz]ed|revision|token|credentials?|ref)\b/i;
const RECORD =
  /\b(invalid|unknown|bad|not an?|valid) (reference|object|branch|upstream|commit|remote|user|group|host|package|database|table|container|image|module|project)(?![\w-])/i;
const FILE_NAME = /\/|\w\.[a-z]\w{0,4}$/i;
const MAX_SENTENCE = 300;

type Guess = (Holes & { says: Says }) | undefined;

interface Sentence {
  text: string;
  words: Set<string>;
  /** It calls something unknown. */
  unknown: boolean;
  /** It does that, or says what a value should have been. */
  refuses: boolean;
}

function aboutFlag({ text, words, unknown, refuses }: Sentence, { name, value }: TypedFlag): Guess {
  const given = value !== null;
  if (!given && LACKS_VALUE.test(text)) return { says: "missing_value", name };
  if (CONFLICT.test(text)) return { says: "conflict", name };
  if (ABSENT.test(text)) return undefined;
  const noFlag = /(unknown|unrecogni[sz]ed|no such) (\w+ )?(option|flag|switch|arg)/i.test(text);
  const aboutValue =
    words.has(value ?? "") ||
    /\bvalue\b|invalid '?-\S+ (parameter|argument)|argument (to|for|of|in option) '?-|numeric/i.test(text) ||
    REFUSES_VALUE.test(text);
  if (given && refuses && aboutValue && !noFlag) return { says: "bad_value", name };
  return unknown ? { says: "unknown_flag", name } : undefined;
}

function aboutCommand(sentence: Sentence, invocation: ArgvInvocation, lines: readonly string[]): Guess {
  const { text, words, unknown } = sentence;
  const { argv, tool } = invocation;
  if (/fail|exit/i.test(text) || !(unknown || NO_COMMAND.test(text))) return undefined;
  const operands = operandIndices(argv).flatMap((at) => (at <= 3 ? (argv[at] ?? []) : []));
  const quoted = /\b(?:command|verb) ['"`]([\w:-]+)['"`]/i.exec(text)?.[1];
  if (quoted && argv.slice(1, 4).includes(quoted)) return { says: "unknown_command", name: quoted };
  const name = operands.findLast((word) => words.has(word));
  // `ip` calls its subcommands objects, and `apt` operations.
  const first = name === argv[1] && hasSubcommands(invocation) !== false && !FILE_NAME.test(name ?? "");
  const noun = /\b(sub-?)?command\b/i.test(text) || (first && /\b(object|operation|verb)\b/i.test(text));
  if (name !== undefined) return noun ? { says: "unknown_command", name } : undefined;
  const bare = /^((unknown|invalid|unrecogni[sz]ed) (sub)?command|(sub)?command not found)\W*$/i.test(text);
  if (!bare || forwardsArguments(invocation)) return undefined;
  // The wrong word is the first that the program's own examples do not show.
  const shown = (at: number): boolean =>
    lines.some((line) => line.includes([tool, ...operands.slice(0, at + 1), ""].join(" ")));
  const unlisted = operands.find((_, at) => !shown(at));
  return unlisted === undefined ? undefined : { says: "unknown_command", name: unlisted };
}

/** A sentence that names no flag as it was typed may still repeat a value, or a flag's bare name. */
function aboutWord({ text, words, unknown }: Sentence, flags: TypedFlag[]): Guess {
  for (const { name, value } of flags) {
    const byName = name.length > 3 && words.has(undashed(name));
    if (byName && /^(invalid|unknown) (parameter|argument|option)\b/i.test(text) && !/value/i.test(text))
      return { says: "unknown_flag", name };
    const item = value?.split(/[,=]/).find((part) => part !== "" && !looksLikeFlag(part) && words.has(part));
    // An error about a file is about what is in it, and one about an id or a record says that it is absent.
    const word = item !== undefined && !FILE_NAME.test(item) && !RECORD.test(text);
    if (word && (byName || isMappable(item) || /value|one of|version|type|format/i.test(text)))
      return { says: "bad_value", name, value: item };
    if (byName && /\b(option|flag|switch)\b/i.test(text) && unknown) return { says: "unknown_flag", name };
    if (byName && value && /must be|one of|^(invalid|unsupported) /i.test(text))
      return { says: "bad_value", name };
  }
  return undefined;
}

/** Reads a sentence in no known wording by its key words, and by which words of the call it repeats. */
export function guessComplaint(whole: string, invocation: ArgvInvocation, lines: readonly string[]): Guess {
  const { argv } = invocation;
  // Advice names the right flag, not the wrong one.
  const text =
    whole.slice(0, MAX_SENTENCE).split(/\. +(?=[A-Z])|did you mean|\b(?:use|try|see|run) ['"`-]/i)[0] ?? "";
  const words = new Set(text.split(/[\s'"`=,()[\]<>]+/).map((word) => word.replace(/[.:;!?]$/, "")));
  const unknown = UNKNOWN.test(text);
  const sentence = { text, words, unknown, refuses: unknown || REFUSES_VALUE.test(text) };
  const flags = flagsOf(argv);
  // A program may answer for `--jobs` under `-j`, and the other way round.
  const otherSpelling = ({ name: flag }: TypedFlag): boolean =>
    flag.length === 2
      ? [...words].some((word) => word.startsWith(`-${flag.toLowerCase()}`))
      : flag.startsWith("--") && words.has(flag.slice(1, 3));
  const aboutValue = /\b(value|integer|number)\b/i.test(text) && !LACKS_FLAG.test(text);
  // `-jall` is `-j` with its value attached.
  const attached = flags.flatMap((flag) =>
    /^-\w/.test(flag.name) ? [letterOf(flag, flag.name.charAt(1))] : [],
  );
  const named =
    flags.find(({ name }) => words.has(name) && name !== "--help") ??
    (aboutValue ? (flags.find(otherSpelling) ?? attached.find(({ name }) => words.has(name))) : undefined);
  if (named) return aboutFlag(sentence, named);
  const absentFlag = [...words].find((word) => /^--[a-z]/.test(word) && word !== "--help");
  if (absentFlag && LACKS_FLAG.test(whole.slice(0, MAX_SENTENCE)) && !unknown)
    return { says: "missing_flag", name: absentFlag };
  const trailing = flags.find(({ value, index }) => index === argv.length - 1 && value === null);
  if (trailing && !absentFlag && LACKS_LAST.test(text)) return { says: "missing_value", name: trailing.name };
  const command = aboutCommand(sentence, invocation, lines);
  if (command || ABSENT.test(text)) return command;
  const last = [...words].findLast((word) => word !== "" && argv.indexOf(word) > 0);
  if (last && SURPLUS.test(text)) return { says: "surplus", name: last };
  const guess = sentence.refuses ? aboutWord(sentence, flags) : undefined;
  const loose = last && /^unknown (value|operand|positional)/i.test(text);
  return guess ?? (loose ? { says: "surplus", name: last } : undefined);
}
