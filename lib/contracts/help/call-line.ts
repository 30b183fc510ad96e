import { areSynonyms } from "../../lexicon/verbs.ts";
import { splitWords } from "./flags.ts";
import { startsWithFlag } from "./lines.ts";
import { bareName, standsForCommand } from "./usage.ts";

/** A line of hand-written help that shows how a command is called. */
export interface CallLine {
  /** Whether it opens with the program's name. */
  named: boolean;
  /** More than one for `job start|stop`. */
  commands: { path: string[]; aliases: string[] }[];
  /** Its synopsis, after the path. */
  words: string[];
  description: string;
}

const MAX_PATH = 3;
/** A command's word, or several that stand in one place. */
const NAMES = /^[a-z][\w:-]*(\|[a-z][\w:-]*){0,7}(?<!:)$/;
/** `list, ls`, `list | ls` and `list (ls)`. */
const ALTERNATIVE = /(?:, | \| | \((?=[a-z][\w-]*\)))(?<=^[\w ,|-]{1,60}\(?)([a-z][\w-]*)\)?/g;
/** Docopt's `(start|stop)`. */
const GROUPED = /\((?<=^[\w -]{0,60}\()([a-z][\w-]*(?:\|[a-z][\w-]*)+)\)/;
const LEADING_FLAG = /^\[(-|(\w+[ -])?(options|flags))/i;
const OF_SYNOPSIS = /^([[<({"'|]|--?\w|\.\.\.|[A-Z][A-Z\d_=:-]*(\.\.\.)?( [[<(A-Z-]|$))/;

/** A line's synopsis, which may be aligned in columns too, and the description beside it. */
export function columnsOf(line: string): [synopsis: string, description: string] {
  const [own = "", ...comments] = line.trim().split(/ [#:—–] | --? (?=[A-Za-z])/);
  // A long synopsis leaves one space before its description.
  const columns = own.trimEnd().split(/ {2,}|(?<=[\]>]) (?=[A-Z][a-z]+ )/);
  const end = columns.findIndex((column, at) => at > 0 && !OF_SYNOPSIS.test(column));
  const described = end < 0 ? [] : columns.splice(end);
  return [columns.join(" "), [...described, ...comments].join(" ")];
}

/** `list|ls` is one command, and `start|stop` two. */
function commandsOf(names: readonly string[], above: string[] = []): CallLine["commands"] {
  if (names[0] === undefined) return [{ path: above, aliases: [] }];
  const [first = "", ...others] = names[0].split("|");
  if (names.length > 1)
    return [first, ...others].flatMap((word) => commandsOf(names.slice(1), [...above, word]));
  const isAlias = (other: string): boolean => areSynonyms(first, other) || first.startsWith(other);
  return [
    { path: [...above, first], aliases: others.filter(isAlias) },
    ...others.flatMap((other) => (isAlias(other) ? [] : { path: [...above, other], aliases: [] })),
  ];
}

/** Null for a line that is prose, or names neither the program nor a command. */
export function readCallLine(line: string, programs: readonly string[]): CallLine | null {
  const [synopsis, description] = columnsOf(line.replace(/^\s*\$ /, ""));
  const [first = "", ...rest] = synopsis.split(" ");
  const named = programs.includes(bareName(first));
  const words =
    splitWords((named ? rest.join(" ") : synopsis).replace(ALTERNATIVE, "|$1").replace(GROUPED, "$1")) ?? [];
  const take = (holds: (word: string) => boolean): string[] => {
    const end = words.findIndex((word) => !holds(word));
    return words.splice(0, end < 0 ? words.length : end);
  };
  const leading = take((word) => LEADING_FLAG.test(word));
  const names = take((word) => NAMES.test(word) && !word.split("|").some(standsForCommand));
  const loose = words.filter(
    (word, at) => !OF_SYNOPSIS.test(word) && !word.includes("|") && !startsWithFlag(words[at - 1] ?? ""),
  );
  // One loose word may be a literal, as in `move <a> to <b>`.
  const isProse =
    names.length > MAX_PATH ||
    loose.length > 1 ||
    (words[0] === undefined ? !named && description === "" && names.length > 2 : !OF_SYNOPSIS.test(words[0]));
  if (isProse || !(named || names.length > 0)) return null;
  return { named, commands: commandsOf(names), words: [...leading, ...words], description };
}
