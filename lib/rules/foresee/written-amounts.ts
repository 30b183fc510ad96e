import { SIDES } from "../../lexicon/habits.ts";
import { choicesOf, examplesOf } from "../../lexicon/legend.ts";
import { namesAmount } from "../../lexicon/parameters.ts";
import { proseOf, unitsOf } from "../../lexicon/prose.ts";
import { UNIT_NAMES } from "../../lexicon/roles.ts";
import { WRAPPERS } from "../../lexicon/shortenings.ts";
import { inUnit, QUANTITIES, withoutUnits } from "../../lexicon/units.ts";
import { keyOf, wordsIn } from "../../lexicon/words.ts";
import type { Param } from "../../runtime/contract.ts";
import {
  MEASURE_UNITS,
  type Measure,
  measuredBy,
  measureNamed,
  unitsLike,
} from "../../runtime/normalize/units.ts";
import type { ReshapeRule } from "../../runtime/rule.ts";
import { giving, suffixing } from "../learn/suffixes.ts";
import { type Hunch, riskAt } from "./hunch.ts";
import { isFree } from "./parameters.ts";
import type { Site, Survey } from "./survey.ts";

// A parameter that takes its unit in its value shows so by example: `--length`, "e.g. 90m or 2h".

const MAX_PAIRS = 30;

/** Each unit that the examples show, with its suffix. `m` is minutes or metres, by the others or by the name. */
function suffixesOf(param: Param): Map<Measure, string> {
  const suffixes = examplesOf(param).flat();
  const said = wordsIn(`${param.name} ${param.placeholder ?? ""} ${proseOf(param)}`);
  const scales = [...new Map(MEASURE_UNITS.map((unit) => [measuredBy(unit), unitsLike(unit)]))].filter(
    ([, units]) => suffixes.every((suffix) => measureNamed(suffix, units)),
  );
  const isSaid = (of: string): boolean =>
    said.some((word) => word !== "length" && [of, ...(QUANTITIES[of] ?? [])].includes(word));
  const [only, other] = scales.length > 1 ? scales.filter(([of]) => isSaid(of)) : scales;
  return new Map(
    suffixes.flatMap((suffix): [Measure, string][] => {
      const unit = only && !other && measureNamed(suffix, only[1]);
      return unit ? [[unit, suffix]] : [];
    }),
  );
}

type Shape = Pick<ReshapeRule, "from" | "to">;

/** `3:45` for `3m45s`, where the examples show one pair of units and no third. */
function clockShapes(name: string, param: Param, suffixes: Map<Measure, string>): Shape[] {
  const [large, small] = examplesOf(param).find(({ length }) => length === 2) ?? [];
  const isClock = suffixes.size === 2 && suffixes.has("minutes") && large !== "d" && small !== "ms";
  return large && small && isClock
    ? [{ from: giving(name, "{a}:{b}"), to: giving(name, `{a}${large}{b}${small}`) }]
    : [];
}

/** `--minutes 45` for `--length 45m`. A bare number under a name with no unit is never guessed at. */
export function writtenAmounts(site: Site, survey: Survey): Hunch[] {
  if (site.prefix.includes("*")) return [];
  // A caller who does not know of a wrapper gives its fields beside it.
  const places = [site.prefix, ...(WRAPPERS.has(site.prefix.slice(0, -1)) ? [""] : [])];
  const all = site.named.map((param) => ({ param, suffixes: suffixesOf(param) }));
  return all.flatMap(({ param, suffixes }) => {
    const name = site.prefix + param.name;
    const named = [...suffixes].flatMap(([unit, suffix]) => {
      const isLike = (word: string): boolean => unitsLike(unit).includes(measureNamed(word) ?? unit);
      const isAlone = all.every(
        (other) =>
          other.param === param ||
          ![...other.suffixes.keys(), ...unitsOf(other.param).filter((word) => measureNamed(word))].some(
            isLike,
          ),
      );
      // Alone, `--hours` does not say that it is a timeout, or an interval.
      const isPlain =
        param.required || QUANTITIES[measuredBy(unit)]?.includes(keyOf(param.placeholder ?? param.name));
      const own = `${withoutUnits(param.name)}-${unit}`;
      return [...(isAlone && isPlain ? inUnit(unit, unit) : []), ...inUnit(own, unit)]
        .flatMap(survey.spell)
        .filter((from) => isFree(from, site, survey))
        .flatMap((from) => places.map((place) => suffixing(place + from, name, suffix)));
    });
    return [...named, ...clockShapes(name, param, suffixes)].map((shape) => ({
      rule: { type: "reshape" as const, ...site.scope, ...shape },
      risk: riskAt(site, survey),
    }));
  });
}

/** `--height-cm 60` and `--height 60cm`, for `--height 60 --unit cm`. */
export function unitsApart(site: Site, survey: Survey): Hunch[] {
  const unit = site.named.find(({ name }) => UNIT_NAMES.has(keyOf(name)));
  const units =
    unit && !site.prefix && site.complete ? choicesOf(unit).filter((one) => /^[a-z]+$/i.test(`${one}`)) : [];
  const amounts = site.named.filter(
    (param) =>
      param !== unit &&
      unitsOf(param).length === 0 &&
      !/price|cost/.test(param.name) &&
      (param.type === "number" ||
        (param.type === "integer" && param.required) ||
        (survey.argv && namesAmount(param.name))),
  );
  // Of a dose and a weight, the unit is that of only one.
  const isShared = amounts.length === 1 || amounts.every(({ name }) => SIDES.has(keyOf(name)));
  if (!unit || !isShared || amounts.length * units.length > MAX_PAIRS) return [];
  return amounts.flatMap(({ name }) =>
    units.flatMap((word) => {
      const to = survey.argv
        ? `${name} {n} ${unit.name} ${word}`
        : { input: { [name]: "{n}", [unit.name]: word } };
      const named = survey
        .spell(`${keyOf(name)}-${keyOf(`${word}`)}`)
        .filter((from) => isFree(from, site, survey));
      const sources = survey.argv
        ? [...named.map((from) => `${from} {n:number}`), `${name} {n:number}${word}`]
        : named.map((from) => ({ input: { [from]: "{n}" } }));
      return sources.map((from): Hunch => ({ rule: { type: "reshape", ...site.scope, from, to } }));
    }),
  );
}
