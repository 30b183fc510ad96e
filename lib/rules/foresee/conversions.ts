import type { Param } from "../../runtime/contract.ts";
import { isSpan, SPAN_UNITS } from "../../runtime/normalize/units.ts";
import type { AliasRule } from "../../runtime/rule.ts";
import { unitNamed } from "../learn/measures.ts";
import { scoped } from "../paths.ts";
import { type Hunch, mayBeReal } from "./hunch.ts";
import { choicesOf } from "./legend.ts";
import { isFree, namesOfSite } from "./parameters.ts";
import { proseOf, unitsIn } from "./prose.ts";
import { keyOf, type Site, type Survey } from "./survey.ts";

/** A command line's help seldom gives a type, but shows an example where a duration is taken as text. */
const takesNumber = (param: Param, { complete }: Site, { argv }: Survey): boolean =>
  choicesOf(param).length === 0 &&
  (param.type === "integer" ||
    param.type === "number" ||
    (argv && complete && !/\d[a-z]\b|suffix|duration|date/i.test(proseOf(param))));

/** `--minutes 2h`, `--duration 2h` and `--hours 2`, for `--minutes 120`. A bare number is never guessed at. */
function durations(site: Site, survey: Survey): Hunch[] {
  const scope = { tool: survey.tool, ...scoped(site.command) };
  const unitOf = (param: Param, { prefix }: Site): AliasRule["unit"] =>
    takesNumber(param, site, survey) ? unitNamed(site.command, prefix + param.name, survey) : undefined;
  const coercions = site.named.flatMap((param): Hunch[] => {
    const unit = unitOf(param, site);
    return unit
      ? [{ rule: { type: "coerce", ...scope, param: site.prefix + param.name, to: "number", unit } }]
      : [];
  });
  const risk = site.complete ? undefined : mayBeReal(survey.argv ? "flag" : "key");
  const alias = (key: string, to: string, units: Pick<AliasRule, "unit" | "fromUnit">): Hunch[] =>
    survey
      .spell(key)
      .filter((from) => isFree(from, site, survey))
      .map((from) => ({
        rule: { type: "alias", ...scope, of: "param", from: site.prefix + from, to, ...units },
        risk,
      }));
  const unitless = namesOfSite(site, survey).flatMap(({ word, meaning: { param, holder } }) => {
    const unit =
      param.position === undefined &&
      unitsIn(word).length === 0 &&
      unitsIn(`${param.name} ${proseOf(param)}`).length > 0 &&
      unitOf(param, holder);
    return unit ? alias(word, holder.prefix + param.name, { unit }) : [];
  });
  // With two such parameters, `--hours` could be either.
  const [only, ...others] = site.named.filter(
    (param) => unitsIn(param.name).length > 0 && unitOf(param, site),
  );
  const unit = only && others.length === 0 ? unitOf(only, site) : undefined;
  const fromUnit = unit && isSpan(unit) ? SPAN_UNITS[SPAN_UNITS.indexOf(unit) + 1] : undefined;
  const larger =
    only &&
    fromUnit &&
    keyOf(only.name)
      .split("-")
      .map((word) => (unitsIn(word).length > 0 ? fromUnit : word));
  return [
    ...coercions,
    ...unitless,
    ...(larger ? alias(larger.join("-"), site.prefix + only.name, { unit, fromUnit }) : []),
  ];
}

/** `guest: "Ana"` for `guest: {name: "Ana"}`, where nothing else of the object must be given. */
function loneFields(site: Site, { tool, argv }: Survey): Hunch[] {
  return site.named.flatMap(({ name, type, fields = [] }): Hunch[] => {
    const [field, ...others] = fields.filter(({ required }) => required);
    if (argv || type !== "object" || field?.type !== "string" || others.length > 0) return [];
    return [
      {
        rule: {
          type: "coerce",
          tool,
          ...scoped(site.command),
          param: site.prefix + name,
          to: "object",
          key: field.name,
        },
      },
    ];
  });
}

export const conversionHunches = (site: Site, survey: Survey): Hunch[] => [
  ...durations(site, survey),
  ...loneFields(site, survey),
];
