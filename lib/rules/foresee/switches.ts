import type { Scalar } from "../../calls/json.ts";
import { destroys } from "../../lexicon/destructive.ts";
import { formHeld } from "../../lexicon/forms.ts";
import { SWITCHED_FORMATS, TRIED, VISIBILITIES } from "../../lexicon/habits.ts";
import { choicesOf, formatsOf, isPlainWord, isSwitch } from "../../lexicon/legend.ts";
import { isNegated, NOTHINGS } from "../../lexicon/meanings.ts";
import { isCommonplace } from "../../lexicon/parameters.ts";
import { namesInProse, proseOf } from "../../lexicon/prose.ts";
import {
  choosesKind,
  choosesOperation,
  givesConsent,
  isPrecaution,
  isQuantifier,
  mentionsState,
  namesOrdering,
  namesUnit,
  setsPolicy,
} from "../../lexicon/roles.ts";
import { SAYS } from "../../lexicon/signs.ts";
import { DIRECTIONS, POLES, STATES } from "../../lexicon/values.ts";
import { keyOf, wordsIn } from "../../lexicon/words.ts";
import { groupBy } from "../../memo.ts";
import type { Param } from "../../runtime/contract.ts";
import type { ReshapeRule } from "../../runtime/rule.ts";
import { giving } from "../learn/suffixes.ts";
import { statesLike } from "./hinted-names.ts";
import { type Hunch, riskAt, unrivalled } from "./hunch.ts";
import { isFree, namesOfSite } from "./parameters.ts";
import { type Site, type Survey, stemKey } from "./survey.ts";
import { sensesAmong, wordsForValues } from "./values.ts";

// What one tool says with a switch, another says with a value.

/** A caller's key and value, for a real parameter and its value. `true` is a bare switch. */
type Swap = [key: string, given: Scalar, param: Param, value: Scalar];

const MAX_SWITCHES = 6;

function wordsAsSwitches(param: Param, taken: Set<string>): ReturnType<typeof wordsForValues> {
  const all = wordsForValues(param);
  // `--input-format json` is not what `--json` asks for.
  if (formatsOf(param).length > 0)
    return /in(put)?-|from|source/.test(param.name)
      ? []
      : all.filter(({ word }) => SWITCHED_FORMATS.has(word));
  // `--drafts` is not `--exclude drafts`, nor `--yes` an answer to `--public`.
  const negates = isNegated([...wordsIn(param.name), ...wordsIn(proseOf(param)).slice(0, 1)]);
  if (choicesOf(param).length > MAX_SWITCHES || negates || all.some(({ word }) => givesConsent(word)))
    return [];
  if (choosesKind(param.name) || [STATES, DIRECTIONS].some((senses) => sensesAmong(senses, param).length > 0))
    return all.filter(({ rank }) => rank < 2);
  // Under any other name, a value may well be the name of something that takes a value itself.
  const namesOthers = [namesOrdering, namesUnit, choosesOperation, isPrecaution, setsPolicy].some((is) =>
    is(param.name),
  );
  const isName = (word: string): boolean => taken.has(word) || isCommonplace(word) || !!formHeld(word);
  return namesOthers ? [] : all.filter(({ word, rank }) => rank === 0 && !isName(word));
}

/** `--json` for `--output json`, `--paused` for `--state suspended`, and `public: false` for `visibility: internal`. */
function switchesForValues(site: Site, survey: Survey): Swap[] {
  const taken = new Set([...namesOfSite(site, survey).map(({ word }) => word), ...survey.sitesOf.keys()]);
  const readings = site.named.flatMap((param) =>
    [...groupBy(wordsAsSwitches(param, taken), ({ meaning }) => meaning)].flatMap(([value, some]) =>
      some
        .slice(0, 3)
        .map(({ word }) => ({ word, meaning: `${param.name} ${value}`, rank: 0, param, value })),
    ),
  );
  return unrivalled(readings).flatMap(({ word, param, value }): Swap[] => {
    if (!isPlainWord(value) || !/^[a-z]{3}/.test(word) || destroys(word) || isQuantifier(word)) return [];
    if (param.type === "array" || (!survey.argv && formatsOf(param).length > 0)) return [];
    const [other, third] = choicesOf(param).filter((one) => one !== value);
    const hasReverse =
      !survey.argv &&
      other !== undefined &&
      third === undefined &&
      VISIBILITIES.has(word) &&
      !isQuantifier(`${other}`);
    return [[word, true, param, value], ...(hasReverse ? [[word, false, param, other] as Swap] : [])];
  });
}

/** `--format json` for `--json`. */
function valuesForSwitches({ named }: Site): Swap[] {
  return named
    .filter((param) => isSwitch(param) && SWITCHED_FORMATS.has(param.name.replace(/^--/, "")))
    .flatMap((param) =>
      ["format", "output", "-o"].map((key): Swap => [key, param.name.slice(2), param, true]),
    );
}

/** The words for the two ends of a boolean, its own first. */
function polesOf(param: Param): [string[], string[]] {
  const key = keyOf(param.name).replace(/^is-/, "");
  const [yes = [], no = []] = POLES.find((pair) => pair.some((words) => words.includes(key))) ?? [];
  // Where `false` only lifts a filter, it does not ask for the other end.
  const isOneWay = SAYS.onlyIfTrue.test(proseOf(param));
  return param.type !== "boolean" || isOneWay ? [[], []] : yes.includes(key) ? [yes, no] : [no, yes];
}

/** `--status pending` for `--pending`, and `status: paused` for `enabled: false`, where no parameter is a state. */
function statesForSwitches({ named, reads }: Site): Swap[] {
  if (named.some(({ name }) => mentionsState(name))) return [];
  const readings = named.filter(isSwitch).flatMap((param) => {
    const [alike, opposed] = polesOf(param);
    return [...(reads ? statesLike(param) : []), ...alike, ...opposed].map((word) => {
      const value = !opposed.includes(word);
      return { word, meaning: `${param.name} ${value}`, rank: 0, param, value };
    });
  });
  return unrivalled(readings).flatMap(({ word, param, value }) =>
    TRIED.state.map((key): Swap => [key, word, param, value]),
  );
}

/** `disabled: true` for `enabled: false`. */
function reverses({ named }: Site): Swap[] {
  return named.flatMap((param) =>
    polesOf(param)[1].flatMap((word) => [true, false].map((given): Swap => [word, given, param, !given])),
  );
}

/** `--no-color` for `--color never`. */
function switchesForNothing({ named, reads }: Site, { argv }: Survey): Swap[] {
  return (argv ? named : []).flatMap((param) => {
    const [value, other] = new Set(
      wordsForValues(param).flatMap(({ word, meaning }) =>
        word === "no" || NOTHINGS.has(word) ? `${meaning}` : [],
      ),
    );
    const names = new Set([
      keyOf(param.name),
      ...namesInProse(param, reads).filter((key) => !key.includes("-")),
    ]);
    return value && !other && isPlainWord(value)
      ? [...names].map((name): Swap => [`no-${name}`, true, param, value])
      : [];
  });
}

export function switchHunches(site: Site, survey: Survey): Hunch[] {
  const { argv } = survey;
  if (site.prefix.includes("*")) return [];
  const side = (name: string, value: Scalar): ReshapeRule["from"] =>
    argv && value === true ? name : giving(site.prefix + name, value);
  const risk = riskAt(site, survey);
  const isUnused = (from: string): boolean =>
    isFree(from, site, survey) && !site.named.some(({ name }) => stemKey(name) === stemKey(from));
  return [switchesForValues, switchesForNothing, valuesForSwitches, statesForSwitches, reverses]
    .flatMap((find) => find(site, survey))
    .filter(([, , , value]) => !argv || value !== false)
    .flatMap(([key, given, param, value]) =>
      survey
        .spell(key)
        .filter(isUnused)
        .map((from): Hunch => {
          const shape = { from: side(from, given), to: side(param.name, value) };
          return { rule: { type: "reshape", ...site.scope, ...shape }, risk };
        }),
    );
}
