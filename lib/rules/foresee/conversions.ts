import { choicesOf } from "../../lexicon/legend.ts";
import { proseOf, statedUnit, unitsOf } from "../../lexicon/prose.ts";
import { SAYS } from "../../lexicon/signs.ts";
import { inUnit, spellingsOfUnit, unitsIn } from "../../lexicon/units.ts";
import { groupBy } from "../../memo.ts";
import type { Param } from "../../runtime/contract.ts";
import { isMeasure, measuredBy, unitsLike } from "../../runtime/normalize/units.ts";
import type { AliasRule } from "../../runtime/rule.ts";
import { unitNamed } from "../learn/measures.ts";
import { type Hunch, riskAt } from "./hunch.ts";
import { isFree, namesOfSite } from "./parameters.ts";
import type { Site, Survey } from "./survey.ts";
import { unitsApart, writtenAmounts } from "./written-amounts.ts";

/** A command line's help seldom gives a type, but shows an example where a duration is taken as text. */
const takesNumber = (param: Param, { complete }: Site, { argv }: Survey): boolean =>
  choicesOf(param).length === 0 &&
  (param.type === "integer" ||
    param.type === "number" ||
    (argv && complete && !SAYS.takesText.test(proseOf(param))));

/** `--minutes 2h`, `--duration 2h` and `--hours 2`, for `--minutes 120`; so too weights and volumes. A bare number is never guessed at. */
function amounts(site: Site, survey: Survey): Hunch[] {
  const unitOf = (param: Param, { prefix }: Site): AliasRule["unit"] =>
    takesNumber(param, site, survey) ? unitNamed(site.command, prefix + param.name, survey) : undefined;
  const coercions = site.named.flatMap((param): Hunch[] => {
    const unit = unitOf(param, site);
    return unit
      ? [{ rule: { type: "coerce", ...site.scope, param: site.prefix + param.name, to: "number", unit } }]
      : [];
  });
  const risk = riskAt(site, survey);
  const alias = (key: string, to: string, units: Pick<AliasRule, "unit" | "fromUnit">): Hunch[] =>
    survey
      .spell(key)
      .filter((from) => isFree(from, site, survey))
      .map((from) => ({
        rule: { type: "alias", ...site.scope, of: "param", from: site.prefix + from, to, ...units },
        risk,
      }));
  const unitless = namesOfSite(site, survey).flatMap(({ word, meaning: { param, holder } }) => {
    const unit =
      param.position === undefined &&
      unitsIn(word).length === 0 &&
      unitsOf(param).length > 0 &&
      unitOf(param, holder);
    return unit ? alias(word, holder.prefix + param.name, { unit }) : [];
  });
  const measured = site.named.flatMap((param) => {
    const unit = unitOf(param, site);
    return unit && isMeasure(unit) && unitsIn(param.name).length > 0 ? [{ param, unit }] : [];
  });
  const inOtherUnits = [...groupBy(measured, ({ unit }) => measuredBy(unit)).values()].flatMap(
    ([only, other]) => {
      // With two such parameters, `--hours` could be either.
      if (!only || other) return [];
      const { param, unit } = only;
      const scale = unitsLike(unit);
      return scale
        .filter((_, at) => Math.abs(at - scale.indexOf(unit)) === 1)
        .flatMap((fromUnit) =>
          inUnit(param.name, fromUnit).flatMap((key) =>
            alias(key, site.prefix + param.name, { unit, fromUnit }),
          ),
        );
    },
  );
  return [...coercions, ...unitless, ...inOtherUnits];
}

/** What may follow a number that is said to be "in GB" or "in ml per litre". */
function suffixesOf(param: Param): string[] {
  const [, unit, per = ""] = /\bin ([a-z]+)(?: per |\/)([a-z]+)/i.exec(proseOf(param)) ?? [];
  if (unit) return [per, ...(/^lit(re|er)/.test(per) ? ["l", "L"] : [])].map((word) => `${unit}/${word}`);
  return spellingsOfUnit(statedUnit(param) ?? "").flatMap((word) =>
    /^([kmg])i?b$/.test(word)
      ? [word, word.toUpperCase().replace("I", "i"), word.charAt(0).toUpperCase()]
      : /^(usd|eur)$/.test(word)
        ? [word, word.toUpperCase()]
        : word,
  );
}

/** `--dose 10ml/l` for `--dose 10`, "in ml per litre": the unit that the description gives, which no rule converts. */
function restatedUnits(site: Site, survey: Survey): Hunch[] {
  return site.named.flatMap((param): Hunch[] => {
    if (!survey.argv || !takesNumber(param, site, survey) || unitNamed(site.command, param.name, survey))
      return [];
    return suffixesOf(param).map((suffix) => ({
      rule: {
        type: "reshape",
        ...site.scope,
        from: `${param.name} {n:number}${suffix}`,
        to: `${param.name} {n:number}`,
      },
    }));
  });
}

export const conversionHunches = (site: Site, survey: Survey): Hunch[] => [
  ...amounts(site, survey),
  ...restatedUnits(site, survey),
  ...writtenAmounts(site, survey),
  ...unitsApart(site, survey),
];
