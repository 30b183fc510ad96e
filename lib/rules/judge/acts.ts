import { mayDestroy } from "../../lexicon/destructive.ts";
import { REHEARSALS } from "../../lexicon/habits.ts";
import { isPrecaution } from "../../lexicon/roles.ts";
import { type Sense, wordsOf } from "../../lexicon/thesaurus.ts";
import { isThing, otherWordsFor } from "../../lexicon/things.ts";
import { areSynonyms, OPERATIONS, ORIGINATING, senseOf, type Verb, verbOf } from "../../lexicon/verbs.ts";
import { singular, stemsIn, wordsIn } from "../../lexicon/words.ts";
import type { CommandContract } from "../../runtime/contract.ts";
import { deedInProse } from "../foresee/deeds.ts";
import { kindOf } from "../foresee/operations.ts";
import { lastWordOf } from "../paths.ts";

// Whether a caller's word for a command is another name for it, or asked for something that the caller then did without.

/** The last word of the typed command, less the things that it names. */
function deedWordsOf(from: string): string[] {
  const isNoun = (word: string): boolean => isThing(singular(word)) && !verbOf(word) && !senseOf(word);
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

/** What the caller's word says that the command does not do. `done` is what that does; `flags`, what a template gives it. */
export function otherIntent(
  from: string,
  command: CommandContract,
  done: Verb | undefined,
  flags: string,
): string | null {
  const { path, summary = "" } = command;
  const told = stemsIn(`${path} ${summary}`);
  const isTold = (word: string): boolean => told.some((other) => areSynonyms(singular(word), other));
  const [word = ""] = deedWordsOf(from);
  if (/^(toggle|flip|cycle)$/.test(word)) return `${from} goes either way, and ${path} only one.`;
  if (done === "read") {
    const isOtherView =
      /^(history|diff|wait|watch)$/.test(kindOf(word) ?? word) || (!verbOf(word) && singular(word) !== word);
    return isOtherView &&
      from.includes(" ") &&
      !isTold(word) &&
      !told.some((one) => otherWordsFor(one).includes(singular(word)))
      ? `${path} may not show what ${from} asks for.`
      : null;
  }
  // To look at a room and then book it is a next step, and no retry.
  const asks =
    REHEARSALS.has(word) ||
    (!senseOf(word) && !verbOf(word) && (singular(word) !== word || /.{3}(ed|ing|ity|ee)$/.test(word)));
  if (
    asks &&
    !wordsIn(path).includes(word) &&
    wordsIn(summary)[0] !== word &&
    !wordsIn(flags).some(isPrecaution)
  )
    return `${from} may only ask or try something out, but ${path} changes something.`;
  if (
    done === "add" &&
    /^(copy|import|restore|switch|reopen|resume|fork|consume|invite|refund)$/.test(kindOf(word) ?? word) &&
    !isTold(word)
  )
    return `${from} is about a thing that exists, and ${path} makes a new one.`;
  return done === "update" &&
    /^(comment|note|tag|label|append)$/.test(word) &&
    !/add|append|comment/.test(flags) &&
    !isTold(word)
    ? `${from} adds to what is there, which ${path} may replace.`
    : null;
}
