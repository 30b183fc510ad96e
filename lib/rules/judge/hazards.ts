import { compareText } from "../../calls/json.ts";
import { areSameValue, valueContrast } from "../../lexicon/contrast.ts";
import { mayDestroy } from "../../lexicon/destructive.ts";
import { areOneParameter, namesAmount } from "../../lexicon/parameters.ts";
import {
  choosesOperation,
  givesConsent,
  isCosmetic,
  isPrivileged,
  isQuantifier,
  namesOrdering,
  namesOutputFields,
  namesSubject,
  namesUnit,
} from "../../lexicon/roles.ts";
import { areAkin, coveredBy, isNumeric, shareWord } from "../../lexicon/spelling.ts";
import { otherValueWords } from "../../lexicon/values.ts";
import { isHarmless, nounsIn, revises, stores, verbOfCommand } from "../../lexicon/verbs.ts";
import { keyOf, squash, wordsIn } from "../../lexicon/words.ts";
import { groupBy } from "../../memo.ts";
import type { DefaultRule, NormalizeRule, RuleBody } from "../../runtime/rule.ts";
import { eachSource } from "../../runtime/sources.ts";
import type { ToolEvidence } from "../evidence.ts";
import { nodeOf } from "../interface.ts";
import { type Facts, factsOf } from "../learn/facts.ts";
import { nameOf, textOf } from "../learn/reading.ts";
import { argumentsUsed } from "../learn/working-calls.ts";
import { aliasRisks } from "./alias-hazards.ts";
import { restsOnOneSession } from "./grounds.ts";
import { misplacedFlagRisks } from "./misplaced.ts";
import { templateHazards } from "./template-hazards.ts";
import type { Result } from "./verdict.ts";

/** The ways in which a rewritten call could succeed with the wrong answer, whatever the fixes show. */
export interface Hazards {
  risks: string[];
  discards: string[];
}

function mappingRisks(rule: NormalizeRule, results: Result[], facts: Facts): string[] {
  const name = nameOf(rule);
  // Of the spacings of one word, the one that shows its parts is judged.
  const spelled = Object.entries(rule.values).sort(
    ([a], [b]) => wordsIn(b).length - wordsIn(a).length || compareText(a, b),
  );
  const distinct = [...groupBy(spelled, ([from]) => squash(from)).values()].flatMap((same) =>
    same.slice(0, 1),
  );
  const isStored = facts.commands(rule.command).every((path) => stores(path) || !facts.hasParam(path, name));
  const risks = distinct.flatMap(([from, value]) => {
    const to = `${value}`;
    if (namesOutputFields(name) && from.toLowerCase() !== to.toLowerCase()) {
      return [
        `${name} chooses the fields of the output, so whatever reads the field that was asked for would find nothing.`,
      ];
    }
    const contrast = valueContrast(from, to);
    if (contrast) return [contrast];
    if (areAkin(from, to)) return [];
    if (value === null || to === "") return [`${from} is mapped to nothing, so what it asked for is lost.`];
    if (isNumeric(from) && isNumeric(to)) return [`${to} is another quantity than ${from}.`];
    if (isQuantifier(from) && !isQuantifier(to) && to !== "0" && !areSameValue(from, to))
      return [`No single value can stand for "${from}".`];
    if (/^(all|any|every\w+|both|\*)$/i.test(to) && !isQuantifier(from) && !areSameValue(from, to))
      return [`${to} reaches further than "${from}" may ask.`];
    if (
      (namesUnit(name) || isPrivileged(to) || /permission|privilege/i.test(name)) &&
      !areSameValue(from, to)
    )
      return [`Nothing shows that ${from} is ${to}, and too much depends on ${name} to guess.`];
    if (namesOrdering(name) && !shareWord(wordsIn(from), wordsIn(to)) && !areOneParameter(from, to))
      return [`Ordering by ${to} is not ordering by ${from}.`];
    if (verbOfCommand(to) === "destroy" && verbOfCommand(from) !== "destroy")
      return [`${to} may destroy something, and ${from} did not ask for that.`];
    // One caller may have made do: `Task` for `Incident`.
    const isKnown =
      isNumeric(to) ||
      areSameValue(from, to) ||
      shareWord(wordsIn(from), wordsIn(to)) ||
      otherValueWords(keyOf(to)).includes(keyOf(from));
    if (!isKnown && isStored && restsOnOneSession(results))
      return [`Only one caller took ${to} for ${from}, and may have made do with it.`];
    const sameJob = isHarmless(to) && nounsIn(from).length > 0 && coveredBy(nounsIn(from), wordsIn(to));
    return choosesOperation(name) && !sameJob
      ? [`${name} chooses the operation, and nothing shows that ${to} is a harmless ${from}.`]
      : [];
  });
  return risks.slice(0, 1);
}

function defaultRisks(rule: DefaultRule, evidence: ToolEvidence): string[] {
  const { param, command = "" } = rule;
  const facts = factsOf(evidence);
  if (givesConsent(param)) return [`${param} is a safeguard, which only the caller may lift.`];
  const grave = [command, ...facts.commands(command)].find((path) =>
    mayDestroy(nodeOf(facts.contract, path)?.command ?? { path }),
  );
  if (grave) return [`${grave} may destroy something, so nothing should complete a call that it refuses.`];
  const choices = facts.values(command, param);
  if (choices?.length === 1) return [];
  if (choosesOperation(param) || choices || (typeof rule.value === "string" && verbOfCommand(rule.value))) {
    return [
      `${param} chooses what the call does, so a default would answer a question that the caller may not have asked.`,
    ];
  }
  if (
    namesSubject(param) ||
    (namesAmount(param) && verbOfCommand(command) !== "read") ||
    param.startsWith("#")
  )
    return [`${param} says what the call is about, which only the caller knows.`];
  if (rule.value === true) return [`${param} may switch on more than the caller meant to allow.`];
  if (rule.value === false && revises(command))
    return [`${param} is what the call sets, and the next caller may mean the opposite.`];
  const varies =
    argumentsUsed(command, evidence)?.some(
      (arg) => arg.param === param && textOf(arg.value) !== textOf(rule.value),
    ) ?? true;
  return varies || param.includes(".") ? [`Callers may mean another value for ${param}.`] : [];
}

function hazardsByType(rule: RuleBody, results: Result[], evidence: ToolEvidence): Hazards {
  const only = (risks: string[]): Hazards => ({ risks, discards: [] });
  switch (rule.type) {
    case "alias":
      return only(aliasRisks(rule, results, factsOf(evidence)));
    case "normalize":
      return only(mappingRisks(rule, results, factsOf(evidence)));
    case "default":
      return only(defaultRisks(rule, evidence));
    case "reshape":
      return templateHazards(rule, results, factsOf(evidence));
    case "ignore":
      if (isCosmetic(rule.param)) return only([]);
      return {
        risks: [`The call would succeed without doing what ${rule.param} asked for.`],
        discards: [rule.takesValue ? `${rule.param} and its value` : rule.param],
      };
    case "quote":
      return only(
        rule.characters?.includes("*") === false
          ? []
          : ["A * that is quoted no longer matches files, which the caller may have meant it to."],
      );
    default:
      return only([]);
  }
}

export function hazardsOf(rule: RuleBody, results: Result[], evidence: ToolEvidence): Hazards {
  const all = eachSource(rule).map((single) => {
    const { risks, discards } = hazardsByType(single, results, evidence);
    return { risks: [...misplacedFlagRisks(single, factsOf(evidence)), ...risks], discards };
  });
  const every = (field: keyof Hazards): string[] => [...new Set(all.flatMap((one) => one[field]))];
  return { risks: every("risks"), discards: every("discards") };
}
