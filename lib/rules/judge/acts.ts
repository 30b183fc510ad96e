import { deedInProse } from "../../lexicon/deeds.ts";
import { mayDestroy } from "../../lexicon/destructive.ts";
import { isPrecaution } from "../../lexicon/roles.ts";
import { type Sense, wordsOf } from "../../lexicon/thesaurus.ts";
import { isThing, otherWordsFor } from "../../lexicon/things.ts";
import {
  APPENDS,
  GOES_EITHER_WAY,
  OF_WHAT_EXISTS,
  OTHER_VIEWS,
  REHEARSALS,
} from "../../lexicon/verb-sorts.ts";
import {
  areSynonyms,
  kindOf,
  OPERATIONS,
  ORIGINATING,
  senseOf,
  type Verb,
  verbOf,
} from "../../lexicon/verbs.ts";
import { singular, stemsIn, wordsIn } from "../../lexicon/words.ts";
import type { CommandContract } from "../../runtime/contract.ts";
import { lastWordOf } from "../paths.ts";

// Whether a caller's word for a command is another name for it, or asked for something that the caller then did without.

/** The last word of the typed command, less the things that it names. */
function deedWordsOf(from: string): string[] {
  const isNoun = (word: string): boolean => isThing(singular(word)) && isUnknown(word);
  const words = wordsIn(lastWordOf(from));
  return words.length > 1 ? words.filter((word) => !isNoun(word)) : words;
}

/** `pause` for `suspend`: the caller named this very operation, and it is none that reaches beyond the tool. */
export function isSameOperation(from: string, command: CommandContract): boolean {
  const [said, real] = [wordsIn(lastWordOf(from)), wordsIn(lastWordOf(command.path))];
  const both = ({ names, tags }: Sense): boolean =>
    tags.join() === "act" && [said, real].every((words) => words.some((word) => names.includes(word)));
  return !!command.params && !mayDestroy(command) && OPERATIONS.some(both);
}

/**
 * It is described and destroys nothing, and its description gives the caller's word; or it reaches nothing beyond the
 * tool, and the lexicon does. Fixes cannot vouch for a word: callers who cannot skip a task all complete it.
 */
export function isOrdinaryAct(from: string, command: CommandContract): boolean {
  if (!command.complete || !command.summary || mayDestroy(command)) return false;
  const [typed, own] = [deedWordsOf(from), wordsIn(lastWordOf(command.path))];
  const opening = stemsIn(command.summary)[0] ?? "";
  const verbs = [...own, deedInProse(command)?.verb ?? ""];
  const takesId = command.params?.some(({ name, position }) => position === 0 && /id$/i.test(name));
  const isOwn = (word: string): boolean =>
    areSynonyms(word, opening) ||
    (verbOf(word) === "add" && !takesId && verbs.some((verb) => ORIGINATING.has(verb)));
  if (typed.length > 0 && typed.every(isOwn)) return true;

  const alike = verbs.flatMap((verb) => senseOf(verb) ?? []).flatMap(wordsOf);
  const isGrave = (verb: string): boolean => senseOf(verb)?.tags.includes("grave") ?? verbOf(verb) === "act";
  return typed.length > 0 && !verbs.some(isGrave) && typed.every((word) => alike.includes(word));
}

const isUnknown = (word: string): boolean => !senseOf(word) && !verbOf(word);
const isPlural = (word: string): boolean => isUnknown(word) && singular(word) !== word;

/** What the caller's word says that the command does not do. `done` is what that does; `flags`, what a template gives it. */
export function otherIntent(
  from: string,
  command: CommandContract,
  done: Verb | undefined,
  flags: string,
): string | null {
  const { path, summary = "" } = command;
  const [word = ""] = deedWordsOf(from);
  const kind = kindOf(word) ?? word;
  const isTold = stemsIn(`${path} ${summary}`).some(
    (told) => areSynonyms(singular(word), told) || otherWordsFor(told).includes(singular(word)),
  );
  if (GOES_EITHER_WAY.has(word)) return `${from} goes either way, and ${path} only one.`;
  if (done === "read") {
    const asksForView = from.includes(" ") && !isTold && (OTHER_VIEWS.has(kind) || isPlural(word));
    // `get_channel_info` asks for the thing as it stands.
    const givesView =
      /info$|details?$/i.test(from) && OTHER_VIEWS.has(kindOf(wordsIn(path).at(-1) ?? "") ?? "");
    const isOther = asksForView || givesView;
    return isOther ? `${path} may not show what ${from} asks for.` : null;
  }
  // To look at a room and then book it is a next step, and no retry.
  const asks =
    REHEARSALS.has(word) || isPlural(word) || (isUnknown(word) && /.{3}(ed|ing|ity|ee)$/.test(word));
  const isOwn = [...wordsIn(path), wordsIn(summary)[0]].includes(word);
  if (asks && !isOwn && !isPrecaution(flags))
    return `${from} may only ask or try something out, but ${path} changes something.`;
  if (isTold) return null;
  if (done === "add" && OF_WHAT_EXISTS.has(kind))
    return `${from} is about a thing that exists, and ${path} makes a new one.`;
  const replaces = done === "update" && APPENDS.has(word) && !/add|append|comment/.test(flags);
  return replaces ? `${from} adds to what is there, which ${path} may replace.` : null;
}
