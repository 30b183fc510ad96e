import { wordingContrast } from "../../lexicon/contrast.ts";
import { destroys } from "../../lexicon/destructive.ts";
import { IDENTIFIERS, UNITS } from "../../lexicon/parameters.ts";
import { verbOf } from "../../lexicon/verbs.ts";
import { setOf, wordsIn } from "../../lexicon/words.ts";
import type { CommandContract, Param } from "../../runtime/contract.ts";
import { perObject, sortedSet } from "../memo.ts";

// A description often holds the ordinary word for what a tool names in its own way.

/** Less what a parser adds of its own. */
export const proseOf = perObject(({ summary, details }: Param): string =>
  [summary, details]
    .filter(Boolean)
    .join(" ")
    .replace(/ ?[[(](choices|default|possible values):[^\])]*[\])]/g, ""),
);

const UNIT_OF = new Map(UNITS.flatMap(({ names }) => names.map((name) => [name, names[0]])));

/** The measures that a text names, each by its first name. */
export function unitsIn(text: string): string[] {
  const words = wordsIn(text.replace(/e\.g\.|\b(yy|hh|dd[/-]|mm[/:-])[\w:/-]+/gi, ""));
  return sortedSet(words.flatMap((word) => UNIT_OF.get(word) ?? []));
}

export const withoutUnits = (name: string): string =>
  wordsIn(name)
    .filter((word) => !UNIT_OF.has(word))
    .join("-");

export const isDated = (param: Param): boolean =>
  /\b(date|day|time|timestamp|datetime|yyyy|hh|iso|8601|rfc|since|until|duration)\b/.test(
    wordsIn(`${param.name} ${proseOf(param)}`).join(" "),
  );

export const takesCommas = (param: Param): boolean => /\bcomma/i.test(proseOf(param));

const ARTICLES =
  /^((the|an?|one|two|several|all|markdown|free|this|that|its|new|which|existing|single|given|specific|optional|unique) )+/;
const JOINTS =
  setOf(`to for of in into on at by from as with without that which who whose where when if and or is are
  was were has have than under over above below before after until since between per matching using containing optionally out off now`);

interface Phrase {
  words: string[];
  /** What follows, up to the end of the clause. */
  rest: string;
}

/** The few nouns that a text opens with. `guest's name` and `name of the guest` give the same. */
function phraseOf(text: string): Phrase | null {
  const clause =
    text
      .replace(ARTICLES, "")
      .replace(/'s\b/g, "")
      .split(/[,;:(.[—–]| - /)[0] ?? "";
  const all = clause.trim().split(/[ -]+/);
  const end = all.findIndex((word) => JOINTS.has(word));
  const words = end < 0 ? all : all.slice(0, end);
  if (words.length === 0 || words.length > 3 || !words.every((word) => /^[a-z]{2,}$/.test(word))) return null;
  return { words, rest: all.slice(words.length).join(" ") };
}

const COUNTS = /^(the )?(number|count|no\.) of |^how many /;
const LIMITS =
  /\b(max(imum)?|at most|how many|number of|limit)\b.*\b(results|rows|to (show|return|list|print))\b|^(show|return|list|print) at most\b/;
const LEAD_INS =
  /^(optional|required)[:,.] |^(filter|search|select)( \w+)? by |^only (\w+ ){0,3}(with|in|for|of|by|on|at) (?=th(is|at) )|^(set|change|specify|(an? |the )?(array|list) of) /;

const NO_NAMES =
  setOf(`sort filter only do use include also how what whether comma must may can default true json yyyy
  array list identifier select choose format request restrict limit pass keep skip allow provide`);

/** What a parameter's description calls it, as keys. */
export function namesInProse({ summary = "" }: Param, reads: boolean): string[] {
  const text = summary.toLowerCase();
  if (/^order \w+ by/.test(text)) return [];
  if (reads && LIMITS.test(text)) return ["limit"];
  const adds = /^add an? ([a-z]+)(?=$|[;,.]| \()/.exec(text)?.[1];
  if (adds) return [`add-${adds}`];
  const phrase = phraseOf(text.replace(LEAD_INS, "").replace(COUNTS, ""));
  const [first = ""] = phrase?.words ?? [];
  if (!phrase || /^(or|and) /.test(phrase.rest) || NO_NAMES.has(first)) return [];
  if (phrase.words.length > 2 && !IDENTIFIERS.has(phrase.words[2] ?? "")) return [];
  const key = phrase.words.join("-");
  // "Folder to skip" is no name for a folder. A unit is looked at apart.
  const said = withoutUnits(`${key} ${phrase.rest}`);
  if (
    (verbOf(first) && phrase.words.length > 1 && !/^(start|search)$/.test(first)) ||
    wordingContrast(said, key)
  )
    return [];
  if (COUNTS.test(text))
    return reads && !/^(people|guests)$/.test(key) ? [] : [key, `num-${key}`, `number-of-${key}`];
  const owner = phrase.rest.startsWith("of ") ? phraseOf(phrase.rest.slice(3)) : null;
  return owner?.words.length === 1 ? [`${owner.words[0]}-${key}`] : [key];
}

const CREATES =
  /^(sets? up|(take|define|register|place|raise|file|enter|schedule|record|log|write)s?) (?=an? )|^(open|start)s? (?=a new )/;
const SHOWS = /^(print|retrieve)s? /;
/** "A job's settings" and "the details of a job" are the job. */
const WHOLE_OF =
  /^(full )?(details|info\w*) (of|for|about|on) |('s)? (details|settings|fields|in full|in detail)\b/;

/** The verb that a command's description opens with, and its object. */
export function deedInProse({ summary = "" }: CommandContract): ({ verb: string } & Phrase) | null {
  const text = summary
    .toLowerCase()
    .replace(/^looks? up/, "lookup")
    .replace(/^logs? (?=an? )/, "record ")
    .replace(CREATES, "create ")
    .replace(SHOWS, "get ");
  const [, word = "", rest = ""] = /^(\w+) (.*)/.exec(text) ?? [];
  const verb = [word, word.replace(/s$/, ""), word.replace(/es$/, "")].find(verbOf);
  const object = phraseOf(rest.replace(ARTICLES, "").replace(WHOLE_OF, ""));
  return verb && object ? { verb, ...object } : null;
}

/** By its mark, else by its name or by what its description admits. */
export function mayDestroy({ path, effect, summary = "" }: CommandContract): boolean {
  if (effect) return effect === "destructive";
  const opening = wordsIn(summary)[0]?.replace(/s$/, "") ?? "";
  return destroys(`${path} ${opening}`) || /permanent|for good|irreversibl|be undone|overwrit/i.test(summary);
}
