import type { Scalar } from "../../calls/json.ts";
import { destroys } from "../../lexicon/destructive.ts";
import { BROAD } from "../../lexicon/habits.ts";
import { choicesOf, legendOf } from "../../lexicon/legend.ts";
import { namesOfOneSense } from "../../lexicon/parameters.ts";
import { takesCommas } from "../../lexicon/prose.ts";
import { namesOrdering, namesOutputFields } from "../../lexicon/roles.ts";
import { otherSpellings, spacings } from "../../lexicon/spelling.ts";
import type { Sense } from "../../lexicon/thesaurus.ts";
import { CHOICES, otherValueWords, STATES } from "../../lexicon/values.ts";
import { areSynonyms } from "../../lexicon/verbs.ts";
import { keyOf, singular, squash } from "../../lexicon/words.ts";
import { perObject } from "../../memo.ts";
import type { Param } from "../../runtime/contract.ts";
import { type Hunch, mayBeReal, type Reading, unrivalled } from "./hunch.ts";
import { abandons, type Site, type Survey } from "./survey.ts";

const MAX_CHOICES = 60;

/** Each value with a word that it goes by: its own, or its legend's. */
const labelledValues = perObject((param: Param): [Scalar, string][] => [
  ...choicesOf(param).flatMap((value): [Scalar, string][] =>
    typeof value === "string" ? [[value, keyOf(value)]] : [],
  ),
  ...legendOf(param),
]);

/** The values that have a sense among these. One word alone, or a few letters, could be anything but a state. */
export function sensesAmong(senses: Sense[], param: Param): [Scalar, Sense][] {
  const found = labelledValues(param).flatMap(([value, label]) =>
    senses.filter(({ names }) => names.includes(label)).map((sense) => ({ value, label, sense })),
  );
  const sure =
    ((found.length > 1 || senses === STATES) && found.some(({ label }) => label.length > 3)) ||
    (found.length > 1 && found.length * 3 >= choicesOf(param).length * 2);
  return sure ? found.map(({ value, sense }) => [value, sense]) : [];
}

/** Where a value chooses the operation, `get_comments` is also asked for as `list_comments` and `comments`. */
function otherDeeds(label: string): string[] {
  const [, verb = "", object = ""] = /^([a-z]+)-(?!write$|only$)(.+)/.exec(label) ?? [];
  if (!areSynonyms(verb, "get") && !areSynonyms(verb, "list")) return [];
  const verbs = singular(object) === object ? ["get", "read"] : ["get", "list"];
  return [object, ...verbs.map((other) => `${other}-${object}`)];
}

/** Every word for a value of the parameter, the real ones included, less those that could mean two. */
export function wordsForValues(param: Param): Reading<Scalar>[] {
  if (choicesOf(param).length > MAX_CHOICES || namesOutputFields(param.name)) return [];
  const labelled = labelledValues(param);
  const states = new Set(labelled.flatMap(([value, label]) => (/^(all|any)$/.test(label) ? [] : [value])));
  const read = (words: string[], meaning: Scalar, rank: number): Reading<Scalar>[] =>
    words.map((word) => ({ word, meaning, rank }));
  // `medium` is a level beside `high`, and a size beside `large`.
  const kinds = CHOICES.map((senses) => sensesAmong(senses, param));
  const most = (value: Scalar): number =>
    Math.max(...kinds.map((found) => (found.some(([one]) => one === value) ? found.length : 0)));
  return unrivalled([
    ...labelled.flatMap(([value, label]) => [
      ...read([label], value, 0),
      ...read([...otherDeeds(label), ...otherSpellings(label)], value, 1),
      ...read(namesOrdering(param.name) ? namesOfOneSense(label) : [], value, 3),
      ...read(`${value}` === label.toUpperCase() ? [] : otherValueWords(label), value, 3),
    ]),
    ...kinds
      .flatMap((found) => found.filter(([value]) => found.length === most(value)))
      .flatMap(([value, { names, loose }]) => [
        ...read(
          names.filter(
            (word) => word.length > 1 || names.includes("celsius") || names.includes("fahrenheit"),
          ),
          value,
          1,
        ),
        ...read(
          loose.filter((word) => states.size <= 2 || !BROAD.has(word)),
          value,
          2,
        ),
      ]),
  ]);
}

/** Other words for the listed or numbered values of one site. */
export function valueHunches(site: Site, survey: Survey): Hunch[] {
  return [...site.named, ...site.positionals].flatMap((param) => {
    const name = param.position === undefined ? site.prefix + param.name : `#${param.position + 1}`;
    const real = new Set(choicesOf(param).map((value) => squash(`${value}`)));
    const list = param.type !== "array" && takesCommas(param) && { list: true };
    const risk = site.complete || param.values || param.items?.values ? undefined : mayBeReal("value");
    return wordsForValues(param)
      .filter(
        ({ word, meaning }) =>
          !real.has(squash(word)) &&
          (site.reads || !(destroys(`${word} ${meaning}`) || abandons(meaning, site, survey))),
      )
      .flatMap(({ word, meaning }) =>
        spacings(word).map(
          (from): Hunch => ({
            rule: { type: "normalize", ...site.scope, param: name, values: { [from]: meaning }, ...list },
            risk,
          }),
        ),
      );
  });
}
