import { deedsOf, isOtherDay, namesOfDay } from "../../lexicon/days.ts";
import { participlesOf } from "../../lexicon/deeds.ts";
import { MEASURED, PERFORMERS, SAYS_LITTLE, SECONDERS, TRIED } from "../../lexicon/habits.ts";
import { formatsOf, isSwitch } from "../../lexicon/legend.ts";
import { saysLeavesOut } from "../../lexicon/meanings.ts";
import { proseOf, statedUnit } from "../../lexicon/prose.ts";
import { choosesOperation, isCosmetic, isTruth, namesOrdering } from "../../lexicon/roles.ts";
import { isLoaded } from "../../lexicon/shortenings.ts";
import { SAYS } from "../../lexicon/signs.ts";
import { inUnit, QUANTITIES, unitsIn, withoutUnits } from "../../lexicon/units.ts";
import { isStateWord, STATES } from "../../lexicon/values.ts";
import { verbOfCommand } from "../../lexicon/verbs.ts";
import { keyOf } from "../../lexicon/words.ts";
import type { Param } from "../../runtime/contract.ts";
import { measuredBy, measureNamed } from "../../runtime/normalize/units.ts";
import type { Site } from "./survey.ts";
import { sensesAmong } from "./values.ts";

// Names for a parameter that come from what it holds, where neither its name nor its description gives them.

/** `--grams` is a weight, and a `--weight` in kg is `--kg`. `--odometer` is not `--km`, which may be those driven. */
export function namesByMeasure(own: string, param: Param): string[] {
  const [named] = unitsIn(own);
  const unit = named ?? (MEASURED.has(own) ? statedUnit(param) : undefined);
  if (!unit) return [];
  if (!named) return inUnit(unit, unit);
  const measure = measureNamed(unit);
  const what = withoutUnits(own) || (measure && QUANTITIES[measuredBy(measure)]);
  return [...(measure && what ? [what].flat() : []), ...inUnit(own, unit)];
}

const ONLY = /^(?:show |list )?only (?:([a-z-]+)(?: [a-z]+s)?|[a-z]+ (?:that are )?([a-z]+(?: way)?))$/i;

/** `--free` for `--vacant`, and `--unfinished` for a switch that shows "only unfinished". */
export function statesLike(param: Param): string[] {
  if (SAYS.widens.test(proseOf(param)) || saysLeavesOut(proseOf(param))) return [];
  const [, before, after = ""] = ONLY.exec(proseOf(param).trim().replace(/\.$/, "")) ?? [];
  const words = [keyOf(param.name).replace(/^only-|-only$/, ""), keyOf(before ?? after)];
  return STATES.filter(({ names }) => words.some((word) => names.includes(word))).flatMap(
    ({ names, loose }) => [...names, ...loose.filter((word) => word === "open" || word === "active")],
  );
}

const isValued = (param: Param): boolean => !isSwitch(param) && formatsOf(param).length === 0;
const isChoice = (param: Param): boolean =>
  isValued(param) &&
  (param.values ?? []).some((value) => /\p{L}{3}/u.test(`${value}`) && !isTruth(`${value}`));

/** A word of "receiving tank" or "delivery date". What the name itself insists on stays: `--tax-rate` is no `--rate`. */
function partsOf(key: string, param: Param, site: Site): string[] {
  const [qualifier = "", head, more] = key.replace(/(?<=-.+)-id$/, "").split("-");
  if (!head || more || isLoaded(qualifier) || isStateWord(qualifier)) return [];
  if (head === "date" && !site.reads) return isOtherDay(param, site) ? [qualifier] : [head, qualifier];
  // A "cron expression" is a cron, and the "year published" a year. Choices bear any word out.
  const isNamedFirst = /^(line|expression|string|.{4,}ed)$/.test(head) || param.values !== undefined;
  return [
    ...(`${keyOf(param.name)}-`.startsWith(`${qualifier}-`) ? [] : [head]),
    ...(isNamedFirst ? [qualifier] : []),
  ];
}

const isDoer = (param: Param, { command }: Site): boolean =>
  isValued(param) &&
  (PERFORMERS.has(keyOf(param.name)) ||
    (SECONDERS.has(keyOf(param.name)) && !/^(add|update)$/.test(verbOfCommand(command) ?? "")) ||
    SAYS.whoDid.test(proseOf(param)));

/** From a part of what it is `told` to be, from its placeholder, or from being the only one of its sort. */
export function hintedNames(param: Param, told: string[], site: Site): string[] {
  if (isSwitch(param))
    return site.reads
      ? [
          ...statesLike(param),
          ...(ONLY.exec(proseOf(param).replace(/\.$/, ""))?.[1]
            ?.toLowerCase()
            .match(/.+(ed|ing|-.+)$/)
            ?.slice(0, 1) ?? []),
        ]
      : [];
  const isSole = (like: (one: Param) => boolean): boolean =>
    like(param) && site.named.filter(like).length === 1;
  const held = site.reads ? "" : keyOf(param.placeholder ?? "").replace(/-id$/, "");
  const done = site.reads ? [] : deedsOf(site).flatMap((word) => participlesOf(word));
  const isKind =
    isSole(isChoice) &&
    ![namesOrdering, choosesOperation, isCosmetic].some((is) => is(param.name)) &&
    sensesAmong(STATES, param).length === 0;
  return [
    ...[...told.flatMap((key) => partsOf(key, param, site)), held].filter(
      (key) => key.length > 2 && !SAYS_LITTLE.has(key),
    ),
    ...(isKind ? TRIED.kind : []),
    ...namesOfDay(param, site),
    ...(!site.reads && isSole((one) => isDoer(one, site)) ? ["by", ...done.map((word) => `${word}-by`)] : []),
    ...(!site.reads && isSole(isValued) && /^new /i.test(proseOf(param)) ? ["to"] : []),
  ];
}
