import type { CommandContract } from "../runtime/contract.ts";
import { nounOf } from "./acts.ts";
import { ARTICLES, type Phrase, phraseOf } from "./prose.ts";
import { isThing } from "./things.ts";
import { isStateWord, STATE_VERBS, STATES } from "./values.ts";
import { senseOf, verbOf } from "./verbs.ts";
import { singular } from "./words.ts";

/** What a command's description says that it does. */
export interface Deed extends Phrase {
  /** In its plainest word: `create` for "set up a", `complete` for "mark a job as done". */
  verb: string;
  /** The word that the description has, where that is another. */
  written?: string;
}

const CREATES =
  /^(sets? up|(take|define|register|place|raise|file|enter|schedule|record|log|write|note|make|post|apply|give|lodge)s?(?: up| down)?) (?=an? )|^\w+ (?:in |up )?(?=a new(ly)? )/;
const BRAND =
  /(?<=^\w+ (?:(?:an?|the|new|specific|existing) )*)([A-Z][a-z]\w*) (?!(?:to|for|of|in|by|from|with|as|on)\b)([a-z]{3,})/;
const SHOWS = /^(print|retrieve)s? /;
/** "A job's settings" and "the details of a job" are the job. */
const WHOLE_OF =
  /^(full )?(details|info\w*) (of|for|about|on) |('s)? (details|settings|fields|in full|in detail)\b/;
const OUTCOME =
  /^(?:mark|record|flag|note|report)s? (?:that )?((?:an?|the) [a-z]+(?: [a-z]+)??) (?:as |(?:has|have)(?: been)? |was |is )?([a-z]+ed|done|paid|lost|sold|complete)(?=$|[,;.(]| and )/;
const PARTICLE_LAST =
  /^([a-z]+?)s? ((?:an?|the) [a-z]+(?: [a-z]+)??) (?:back )?(out|in|off)(?=$|[,;.(]| (?:to|from|of|for|at) )/;
const PARTICLE_FIRST = /^([a-z]+?)s? (out|in|off|up) (?=an? |the )/;

/** What a participle comes from: `collect`, `package`, `ship`. */
export function verbBehind(state: string): string | undefined {
  const stem = /^([a-z]{3,})ed$/.exec(state)?.[1];
  if (!stem) return undefined;
  const known = [stem, `${stem}e`, stem.slice(0, -1)].find(
    (verb) => senseOf(verb) ?? verbOf(verb) ?? nounOf(verb),
  );
  return (
    known ??
    stem
      .replace(/([cuvz]|[^ng]g|[^s]s|[^aeiou][aiou][bdkmnt])$/, "$1e")
      .replace(/([^ls])\1$/, "$1")
      .replace(/i$/, "y")
  );
}

const PARTICIPLES = new Map(
  Object.entries({ pay: "paid", sell: "sold", lend: "lent", send: "sent", sow: "sown" }),
);

/** `received` for `receive`; none for a word that is not known, or said, to be a verb. */
export function participlesOf(verb: string, isVerb = false): string[] {
  if (!isVerb && !senseOf(verb) && !verbOf(verb)) return [];
  const stem = verb.replace(/([^aeiou])y$/, "$1i").replace(/^([^aeiou]+[aeiou])([gnpt])$/, "$1$2$2");
  return [PARTICIPLES.get(verb) ?? `${verb.endsWith("e") ? verb.slice(0, -1) : stem}ed`];
}

/** The verb that leaves a thing in this state: `complete` for `done`. */
function verbLeaving(state: string): string | undefined {
  const words = STATES.find(({ names }) => names.includes(state))?.names ?? [];
  return verbBehind(state) ?? STATE_VERBS.find(({ tags: [first = ""] }) => words.includes(first))?.names[0];
}

/** "Open issues", "Deleted items" and "Order history" have no brand in them. */
const isPlainEnglish = (word: string, next: string): boolean =>
  isStateWord(word) ||
  /(ed|ing)$/.test(word) ||
  isThing(singular(word)) ||
  isThing(`${word}-${singular(next)}`);

/** The verb that a command's description opens with, and its object. */
export function deedInProse({ summary = "" }: CommandContract): Deed | null {
  // A "Jira issue" is an issue.
  const said = summary
    .replace(BRAND, (whole, brand, next) => (isPlainEnglish(brand.toLowerCase(), next) ? whole : next))
    .toLowerCase();
  // To "make two folders alike" makes nothing.
  if (/^makes? (?!an? |the |new )\w+ (?!(for|at|in|on) )\w/.test(said)) return null;
  const text = said
    .replace(/^looks? up/, "lookup")
    .replace(/^adds? up/, "count")
    .replace(OUTCOME, (whole, thing, state) =>
      verbLeaving(state) ? `${verbLeaving(state)} ${thing}` : whole,
    )
    .replace(/^(?:take|hand|give|bring|get)s? ((?:an?|the) [a-z]+(?: [a-z]+)??) back\b/, "return $1")
    .replace(/^(?:put|place|send)s? (?=an? [a-z ]+ (another|a different) )/, "move ")
    .replace(/^(correct|alter|revise)s? /, "update ")
    .replace(/^browses? /, "list ")
    .replace(CREATES, "create ")
    .replace(/^(record|log)s? (?=(time|hours|work|usage|attendance)\b)/, "create ")
    .replace(PARTICLE_LAST, "$1-$3 $2")
    .replace(PARTICLE_FIRST, "$1-$2 ")
    .replace(SHOWS, "get ");
  const [, word = "", rest = ""] = /^([\w-]+) (.*)/.exec(text) ?? [];
  const forms = [word, word.replace(/s$/, ""), word.replace(/es$/, "")];
  // Before an article, a word that the lexicon lacks is a verb too.
  const verb =
    forms.find(verbOf) ?? (/^(an?|the) /.test(rest) ? (forms.find(senseOf) ?? singular(word)) : undefined);
  const object = phraseOf(rest.replace(ARTICLES, "").replace(WHOLE_OF, ""));
  const written = verb === "create" ? /^[a-z]+?(?=s? an? )/.exec(said)?.[0] : undefined;
  return verb && object ? { verb, written, ...object } : null;
}

const TENDS = /^(manage|track|plan|record|handle|view|list|browse|keep|maintain|log|schedule|work with)s? /;

/** What a group of commands is said to be about, unless that is several things or is narrowed. */
export function thingInProse({ summary = "" }: CommandContract): Phrase | null {
  const text = summary.toLowerCase().replace(/ (commands|operations|management|records)\.?$/, "");
  const phrase = text.includes(",") ? null : phraseOf(text.replace(TENDS, ""));
  return phrase && /^$|^(in|of|at) the /.test(phrase.rest) ? phrase : null;
}
