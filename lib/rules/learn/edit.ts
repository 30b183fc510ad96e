import type { Invocation } from "../../calls/invocation.ts";
import { areSynonyms, isHarmless, verbOf } from "../../lexicon/verbs.ts";
import { isWithin } from "../../runtime/commands.ts";
import type { MistakeEvidence, ToolEvidence } from "../evidence.ts";
import { argsAfter, isAboutCommand, validDepth, wordsAsPath } from "./fault.ts";
import { type Change, pairArguments } from "./pairing.ts";
import { type Arg, type Reading, readInvocation, textOf } from "./reading.ts";

/** How a mistaken call differs from another: its fix, or what rules made of it. */
export interface Edit {
  /** The command as the caller meant it, whether or not it exists. */
  from: string;
  to: string;
  /** Every argument of either call, the unchanged ones too. */
  changes: Change[];
}

const word = (arg: Arg | undefined): string => textOf(arg?.value);

/** Beyond the contract, a word is part of the command if it is a verb, or no argument of the mistake. */
function targetDepth(target: Reading, source: Reading, depth: number): number {
  const given = new Set([...source.words.slice(depth), ...source.named].map(word));
  let end = target.confirmed;
  while (end < target.likely && (verbOf(word(target.words[end])) || !given.has(word(target.words[end]))))
    end++;
  return end;
}

/** A command that does not exist runs on through each verb that is no argument of the other call. */
function meantDepth(source: Reading, start: number, target: Reading, depth: number): number {
  const path = target.words.slice(0, depth).map(word);
  const given = argsAfter(target, depth).map(word);
  const isCommandWord = (text: string): boolean =>
    !given.some((value) => value === text || value.includes(`"${text}"`)) &&
    (verbOf(text) !== undefined || path.some((other) => areSynonyms(other, text)));
  let end = start;
  while (end < source.words.length && isCommandWord(word(source.words[end]))) end++;
  return end;
}

/** In `jobs list` for `jobs`, the word that the fix left out is no argument but part of the command. */
function isSurplusVerb(text: string, depth: number, target: Reading): boolean {
  const kept = [...target.words, ...target.named].map(word).includes(text);
  return (
    depth > 0 &&
    target.confirmed === depth &&
    !kept &&
    isHarmless(text) &&
    !verbOf(word(target.words[depth - 1]))
  );
}

export function editBetween(mistake: MistakeEvidence, other: Invocation, evidence: ToolEvidence): Edit {
  const [source, target] = [readInvocation(mistake.invocation, evidence), readInvocation(other, evidence)];
  const valid = validDepth(mistake, source);
  const next = word(source.words[valid]);
  const named = isAboutCommand(mistake) && next === mistake.token;
  const unknown = "argv" in other && (named || isSurplusVerb(next, valid, target));
  const command = wordsAsPath(source.words.slice(0, valid));
  const stays = !unknown && target.confirmed <= valid && isWithin(wordsAsPath(target.words), command);
  const start = unknown ? valid + 1 : valid;
  const depth = stays ? valid : targetDepth(target, source, start);
  const from = unknown ? meantDepth(source, start, target, depth) : valid;
  // A rule that mends only a flag leaves the command as unknown as it was.
  const unmended =
    unknown &&
    target.confirmed <= valid &&
    wordsAsPath(target.words.slice(0, from)) === wordsAsPath(source.words.slice(0, from));
  const to = unmended ? from : depth;
  return {
    from: wordsAsPath(source.words.slice(0, from)),
    to: wordsAsPath(target.words.slice(0, to)),
    changes: pairArguments(argsAfter(source, from), argsAfter(target, to)),
  };
}
