import { canonicalJson } from "../../calls/json.ts";
import { groupBy } from "../../memo.ts";
import type { Contract } from "../../runtime/contract.ts";
import type { ReshapeRule } from "../../runtime/rule.ts";
import { commandHunches } from "./commands.ts";
import { conversionHunches } from "./conversions.ts";
import type { Hunch, Rewrite } from "./hunch.ts";
import { parameterHunches } from "./parameters.ts";
import { formatsAhead, momentsApart, shapeHunches } from "./shapes.ts";
import { surveyOf } from "./survey.ts";
import { switchHunches } from "./switches.ts";
import { valueHunches } from "./values.ts";
import { widen } from "./widen.ts";

const firstName = (side: ReshapeRule["from"]): string =>
  (typeof side === "string" ? side.split(" ") : Object.keys(side.input))[0] ?? "";

/** What models will probably type, from a contract and the lexicon alone. */
export function hunchesOf(tool: string, contract: Contract): Hunch[] {
  const survey = surveyOf(tool, contract);
  const onSites = survey.sites.flatMap((site) => {
    const names = parameterHunches(site, survey);
    const shapes = [...shapeHunches(site, survey), ...switchHunches(site, survey)];
    // `--desc` may be short for a description, or ask for an order.
    const flagOf = ({ rule }: Hunch): string => ("from" in rule ? firstName(rule.from) : "");
    const apart = (some: Hunch[], others: Hunch[]): Hunch[] =>
      some.filter((one) => !others.some((other) => flagOf(other) === flagOf(one)));
    return [
      ...apart(names, shapes),
      ...valueHunches(site, survey),
      ...conversionHunches(site, survey),
      ...momentsApart(site, survey),
      ...apart(shapes, names),
    ];
  });
  return [...commandHunches(survey), ...formatsAhead(survey), ...widen(onSites, survey)];
}

/** What a rule is, whatever its sources. */
export const targetOf = (rule: Rewrite): string =>
  canonicalJson(rule.type === "normalize" ? { ...rule, values: {} } : { ...rule, from: "", also: [] });

function joined([first, ...others]: [Rewrite, ...Rewrite[]]): Rewrite {
  if (first.type === "normalize") {
    const maps = [first, ...others].map((rule) => ("values" in rule ? rule.values : {}));
    return { ...first, values: Object.assign({}, ...maps) };
  }
  const also = others.flatMap((rule) => ("from" in rule ? [rule.from] : []));
  return also.length > 0 ? ({ ...first, also } as Rewrite) : first;
}

/** One rule for each target and risk, which names all of its sources. */
export function gathered(hunches: Hunch[]): Hunch[] {
  return [...groupBy(hunches, ({ rule, risk }) => `${targetOf(rule)} ${risk}`).values()].flatMap(
    ([first, ...others]) =>
      first ? [{ ...first, rule: joined([first.rule, ...others.map(({ rule }) => rule)]) }] : [],
  );
}
