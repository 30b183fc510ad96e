import { leafOf } from "../../dotted-name.ts";
import { isAlike } from "../../lexicon/alike.ts";
import { mayDestroy } from "../../lexicon/destructive.ts";
import { examplesOf } from "../../lexicon/legend.ts";
import { areOneParameter } from "../../lexicon/parameters.ts";
import { isLoaded } from "../../lexicon/shortenings.ts";
import { keyOf, wordsIn } from "../../lexicon/words.ts";
import type { Param } from "../../runtime/contract.ts";
import { measureNamed } from "../../runtime/normalize/units.ts";
import type { ReshapeRule } from "../../runtime/rule.ts";
import { nodeOf, paramOf } from "../interface.ts";
import type { Facts } from "../learn/facts.ts";
import { unitInName, withoutMeasures } from "../learn/measures.ts";
import { suffixingOf } from "../learn/suffixes.ts";
import { isCommonFix } from "./grounds.ts";
import type { Result } from "./verdict.ts";

/** By every convention these count seconds. */
const IN_SECONDS = /(^|-)(ttl|max-age)$/;

/** Callers agree on the unit, and the tool shows no other that the next one could mean. */
function bareNumberRisks(name: string, suffix: string, targets: Param[], results: Result[]): string[] {
  if (!isCommonFix(results)) return [`One caller's bare number meant ${suffix}, and another's may not.`];
  const isOnly = (param: Param): boolean => {
    const shown = examplesOf(param).flat();
    return shown.length > 0 && shown.every((other) => other === suffix);
  };
  const isPlain =
    (suffix === "s" && IN_SECONDS.test(keyOf(name))) || (targets.length > 0 && targets.every(isOnly));
  return isPlain
    ? []
    : [`${name} may take other units than ${suffix}, which another caller's bare number could mean.`];
}

/** Of a template that writes a unit behind a number; undefined where it is to be judged as any other. */
export function suffixRisks(rule: ReshapeRule, results: Result[], facts: Facts): string[] | undefined {
  const { from = "", to = "", suffix } = suffixingOf(rule) ?? {};
  if (!suffix) return undefined;
  const commands = facts.commands(rule.command).filter((path) => facts.hasParam(path, to));
  if (from === to) {
    const grave = commands.find((path) => mayDestroy(nodeOf(facts.contract, path)?.command ?? { path }));
    if (grave) return [`${grave} may destroy something, so no unit should be guessed for it.`];
    const targets = commands.flatMap(
      (path) => (paramOf(facts.contract, path, to) as Param | undefined) ?? [],
    );
    return bareNumberRisks(to, suffix, targets, results);
  }
  // The unit only moves, from the name into the value, if the rest of the name says the same.
  const [unit, about, real] = [unitInName(from), withoutMeasures(leafOf(from)), leafOf(to)];
  const isSame = about ? isAlike(about, real) || areOneParameter(about, real) : !wordsIn(real).some(isLoaded);
  if (!unit && !isAlike(about, real))
    return [`${from} names no unit, so another caller's number may not mean ${suffix}.`];
  return unit && measureNamed(suffix, [unit]) && isSame ? [] : undefined;
}
