import { perObject } from "../memo.ts";
import type { Param } from "../runtime/contract.ts";
import { wordingContrast } from "./contrast.ts";
import { formHeld } from "./forms.ts";
import { isNegated, OPPOSITES } from "./meanings.ts";
import { areOneParameter, IDENTIFIERS } from "./parameters.ts";
import { isLoaded } from "./shortenings.ts";
import { unitsIn, withoutUnits } from "./units.ts";
import { revises, verbOf } from "./verbs.ts";
import { hasPlural, keyOf, setOf, squash, wordsIn } from "./words.ts";

// A description often holds the ordinary word for what a tool names in its own way.

/** What a parser adds of its own. */
const TAGS =
  / ?[[(](choices|default|possible values):[^\])]*[\])]| \[(string|number|boolean|array|required)\]/g;

export const proseOf = perObject(({ summary, details }: Param): string =>
  [summary, details].filter(Boolean).join(" ").replace(TAGS, ""),
);

export const unitsOf = perObject((param: Param): string[] =>
  unitsIn(`${param.name} ${param.placeholder ?? ""} ${proseOf(param)}`),
);

/** The one unit that its value is said to be in. In "at most 30 days" the unit is the limit's, and perhaps not the value's. */
export function statedUnit(param: Param): string | undefined {
  const [unit, ...more] = unitsOf(param);
  const stated = proseOf(param).match(/(?<=^|\b(?:in|of|many) |\()[a-z]+/gi) ?? [];
  const isStated = unitsIn(`${param.name} ${param.placeholder ?? ""} ${stated.join(" ")}`).length > 0;
  return isStated && more.length === 0 ? unit : undefined;
}

export const isDated = (param: Param): boolean =>
  /\b(date|day|time|timestamp|datetime|yyyy|hh|iso|8601|rfc|utc|since|until|duration)\b/.test(
    wordsIn(`${param.name} ${param.placeholder ?? ""} ${proseOf(param)}`).join(" "),
  );

export const takesCommas = (param: Param): boolean => /\bcomma/i.test(proseOf(param));

/** A list that takes the place of the stored one: it is said to, or stands in an update and is not said to add. */
export const isReplaced = (param: Param, command: string): boolean =>
  /\b(replac|overwrit|full list)/i.test(proseOf(param)) ||
  (revises(command) &&
    hasPlural(param.name) &&
    !/\b(add|append|remov)/i.test(`${keyOf(param.name)} ${proseOf(param)}`));

export const ARTICLES =
  /^((the|an?|one|two|several|all|markdown|free|this|that|its|new|which|existing|single|given|specific|optional|unique) )+/;
const JOINTS =
  setOf(`to for of in into on at by from as with without that which who whose where when if and or is are
  was were has have than under over above below before after until since between per matching using containing optionally out off now
  against about across within onto during through via a an the its their back so given`);

export interface Phrase {
  words: string[];
  /** What follows, up to the end of the clause. */
  rest: string;
}

/** The few nouns that a text opens with. `guest's name` and `name of the guest` give the same. */
export function phraseOf(text: string): Phrase | null {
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
  /\b(max(imum)?|at most|how many|number of|limit)\b.*\b(results|rows|to (show|return|list|print))\b|^(show|return|list|print) at most\b|^most \w+ to (show|return|list|print)/;
const LEAD_INS =
  /^(optional|required)[:,.] |^(filter|search|select)( \w+)? by |^only (\w+ ){0,3}(with|in|for|of|by|on|at) (?=th(is|at) )|^(set|change|specify|(an? |the )?(array|list) of) /;

const QUESTIONS: [RegExp, string][] = [
  [/^why\b/, "reason"],
  [/^what( is|'s| went) wrong/, "problem"],
  [/^anything else/, "note"],
  [/^what .* for$/, "purpose"],
  [/^where (it|they|the \w+) \w+/, "location"],
  [/^how (it|they|the \w+) (is|are|was|were) (paid|settled)/, "payment-method"],
  [/^how (many|much)($|[,;(]| (to|were|are) )/, "quantity"],
  [/^(seconds|minutes|time) (before|until) .*\b(stopped|killed|aborted|times out)/, "timeout"],
  [/^(a )?(free[ -](form )?text|remarks?)\b/, "note"],
];

const REHEARSES =
  /^(only |just )?(show|print|list|calculate|compute|preview) .*\b((change|save|do) nothing|(without|do not) (sav|appl|chang|issu|execut|do)(e|y|ing|ying)?( it| them| anything)?)\.?$/;

const NO_NAMES =
  setOf(`sort filter only do use include also how what whether comma must may can default true json yyyy
  array list identifier select choose format request restrict limit pass keep skip allow provide`);

/** `--btl` and `--nexp` only shorten what is counted. */
const isItsUnit = (counted: string, name: string): boolean => {
  const letters = squash(name).replace(/^n(um)?(?=...)/, "");
  return letters.length < counted.length - 1 && new RegExp(`^${[...letters].join(".*")}`).test(counted);
};

/** What a parameter's description calls it, as keys. */
export function namesInProse({ name, summary = "", required, type }: Param, reads: boolean): string[] {
  const text = summary.toLowerCase().replace(TAGS, "");
  if (type === "switch" || type === "boolean") return !reads && REHEARSES.test(text) ? ["dry-run"] : [];
  if (/^order \w+ by/.test(text)) return [];
  const asked = QUESTIONS.find(([opening]) => opening.test(text));
  if (asked && !reads) return [asked[1]];
  if (reads && LIMITS.test(text)) return ["limit"];
  if (reads && /^(only )?(show |print )?the last \w+ lines/.test(text)) return ["tail", "lines"];
  if (
    reads &&
    /^(part of|words in|text (in|to (look for|find|search)))\b/.test(text) &&
    /contains|search|text|match/i.test(name)
  )
    return ["query"];
  const bounded =
    reads && /^(lowest|smallest|minimum|highest|largest|maximum) ([a-z]+)( shown)?\.?$/.exec(text);
  if (bounded) return [`${/^(low|sm|min)/.test(text) ? "min" : "max"}-${bounded[2]}`];
  const adds = /^add an? ([a-z]+)(?=$|[;,.]| \()/.exec(text)?.[1];
  if (adds) return [`add-${adds}`];
  const phrase = phraseOf(text.replace(LEAD_INS, "").replace(COUNTS, ""));
  const [first = ""] = phrase?.words ?? [];
  // "Agenda or notes" gives two names, where the lexicon knows them as names.
  const either = /^([a-z]+) or ([a-z]+)\.?$/.exec(text)?.slice(1);
  if (either && !reads)
    return either.filter(
      (word) =>
        formHeld(word) === "phrase" ||
        (either.includes(squash(name)) && !IDENTIFIERS.has(word) && word !== "name"),
    );
  if (!phrase || /^(or|and|an?|the) /.test(phrase.rest) || NO_NAMES.has(first)) return [];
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
    return reads && !/^(people|guests)$/.test(key)
      ? []
      : [
          key,
          `num-${key}`,
          `number-of-${key}`,
          ...((required || isItsUnit(key, name)) && !/^nights/.test(key) && unitsIn(key).length === 0
            ? ["quantity"]
            : []),
        ];
  const owner = phrase.rest.startsWith("of ") ? phraseOf(phrase.rest.slice(3)) : null;
  return owner?.words.length === 1 ? [`${owner.words[0]}-${key}`] : [key];
}

/** Its description gives it this name, and its own adds no bound or side to that: `--period`, the "month to bill". */
export function isCalled(param: Param, name: string, reads: boolean): boolean {
  const leans = (word: string): boolean => isLoaded(word) || OPPOSITES.flat().some((side) => side.has(word));
  const isOwn = (key: string): boolean =>
    key === keyOf(name)
      ? (verbOf(key) ?? "read") === "read" && !isNegated([key])
      : areOneParameter(key, name) && !wordsIn(name).some(leans);
  return namesInProse(param, reads).some(isOwn) && !wordsIn(param.name).some(leans);
}
