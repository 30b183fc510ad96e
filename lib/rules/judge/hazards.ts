import { compareText } from "../../calls/json.ts";
import { leafOf } from "../../dotted-name.ts";
import { isAlike } from "../../lexicon/alike.ts";
import { areSameValue, nameContrast, valueContrast, wordingContrast } from "../../lexicon/contrast.ts";
import { mayDestroy } from "../../lexicon/destructive.ts";
import { areOneParameter, namesAmount, PARAMETERS } from "../../lexicon/parameters.ts";
import {
  choosesOperation,
  givesConsent,
  isCosmetic,
  isPrecaution,
  isPrivileged,
  isQuantifier,
  namesOrdering,
  namesOutputFields,
  namesQuery,
  namesSubject,
  namesUnit,
} from "../../lexicon/roles.ts";
import { areAkin, coveredBy, isNumeric, shareWord } from "../../lexicon/spelling.ts";
import { wordsOf } from "../../lexicon/thesaurus.ts";
import { otherWordsFor } from "../../lexicon/things.ts";
import { areSynonyms, givesMany, isHarmless, nounsIn, revises, verbOfCommand } from "../../lexicon/verbs.ts";
import { singular, squash, stemsIn, wordsIn } from "../../lexicon/words.ts";
import { groupBy } from "../../memo.ts";
import { takesValue } from "../../runtime/arguments.ts";
import type { Param } from "../../runtime/contract.ts";
import type { AliasRule, DefaultRule, NormalizeRule, RuleBody } from "../../runtime/rule.ts";
import { eachSource } from "../../runtime/sources.ts";
import type { ToolEvidence } from "../evidence.ts";
import { nodeOf, paramOf } from "../interface.ts";
import { type Facts, factsOf } from "../learn/facts.ts";
import { unitNamed, withoutMeasures } from "../learn/measures.ts";
import { isKept } from "../learn/pairing.ts";
import { nameOf, textOf } from "../learn/reading.ts";
import { argumentsUsed } from "../learn/working-calls.ts";
import { lastWordOf } from "../paths.ts";
import { mistakesIn, sessionsOf } from "../tally.ts";
import { commandHazards } from "./command-hazards.ts";
import { misplacedFlagRisks } from "./misplaced.ts";
import { templateHazards } from "./template-hazards.ts";
import type { Result } from "./verdict.ts";

/** The ways in which a rewritten call could succeed with the wrong answer, whatever the fixes show. */
export interface Hazards {
  risks: string[];
  discards: string[];
}

/** Its choices bear a value out, or its description or the lexicon the name. */
function mayName(name: string, param: Param): boolean {
  const [ours, theirs] = [stemsIn(name).join("-"), stemsIn(param.name).join("-")];
  return (
    param.values !== undefined ||
    isAlike(name, param.name) ||
    shareWord(stemsIn(name), stemsIn(`${param.name} ${param.placeholder ?? ""} ${param.summary ?? ""}`)) ||
    otherWordsFor(theirs).includes(ours) ||
    PARAMETERS.some((sense) => [ours, theirs].every((key) => wordsOf(sense).map(singular).includes(key)))
  );
}

function aliasRisks(rule: AliasRule, results: Result[], facts: Facts): string[] {
  const { from, to } = rule;
  if (rule.of === "tool")
    return [`Another machine may have ${from}, and ${to} need not read the same arguments in the same way.`];
  const changes = results.flatMap(({ of }) => of.edit?.changes ?? []);
  if (rule.of === "command") {
    // `comment list 7` and `issue view 7` read the same thing; `pr view 7` and `issue view 7` do not.
    const sameSubject = changes.some((change) => change.from?.param === "#1" && isKept(change));
    const reads = verbOfCommand(to) === "read" && !areSynonyms(lastWordOf(from), lastWordOf(to));
    return commandHazards(from, to, facts, sameSubject && reads ? from : "");
  }
  const targets = facts.commands(rule.command).filter((command) => facts.hasParam(command, to));
  const unit = unitNamed("", from, facts);
  const sameUnit =
    unit && targets.length > 0 && targets.every((command) => unitNamed(command, to, facts) === unit);
  if (rule.unit || sameUnit) {
    // The unit is converted, or the description gives the same one; what is measured must agree too.
    const [said, real] = [withoutMeasures(leafOf(from)), withoutMeasures(leafOf(to))];
    return [(said && real && nameContrast(said, real)) || []].flat();
  }
  // Keys that moved are judged with their parents: `exclude.tags` is not `tags`.
  const parentOf = (name: string): string => name.slice(0, -leafOf(name).length);
  const moved = parentOf(from) !== parentOf(to);
  const isListed = areOneParameter(leafOf(from), leafOf(to));
  const contrast = isListed
    ? moved && wordingContrast(parentOf(from), parentOf(to))
    : (nameContrast(leafOf(from), leafOf(to)) ?? (moved ? wordingContrast(from, to) : null));
  if (contrast) return [contrast];
  if (areAkin(leafOf(from), leafOf(to))) return [];
  const searches = !moved && [rule.command ?? "", ...targets].flatMap(wordsIn).some(givesMany);
  if (searches && /^-*(query|q|search)$/.test(to) && !namesQuery(from))
    return [`${to} also finds what does not have this as its ${leafOf(from)}.`];
  const given = changes.flatMap((change) => (change.from?.param === from ? [change.from] : []));
  const arities = facts
    .commands(rule.command)
    .map((command) => takesValue(paramOf(facts.contract, command, to) as Param | undefined));
  const letter = /^-[^-]/.test(from);
  const bare =
    arities.includes(false) || given.some(({ value }) => value === undefined || typeof value === "boolean");
  const fitsTarget = arities.includes(true) && !bare && to.startsWith(`-${from}`);
  // Where the target may be left out, one caller may have made do with it: `--overdraft` for `--balance`.
  const madeDo =
    sessionsOf(mistakesIn(results.filter(({ agreement }) => /agrees|weak/.test(agreement)))) < 2 &&
    !letter &&
    targets.some((command) => {
      const param = paramOf(facts.contract, command, to) as Param | undefined;
      const [said = ""] = wordsIn(nodeOf(facts.contract, command)?.command?.summary ?? "");
      const reads = (verbOfCommand(command) ?? verbOfCommand(said)) === "read";
      return !reads && param && !param.required && !mayName(leafOf(from), param);
    });
  return [
    ...(bare || madeDo || (letter && !fitsTarget) || isPrecaution(from)
      ? [
          `Nothing shows that ${to} means what ${from} does: a call that accepts it may still give another answer.`,
        ]
      : []),
    ...(letter && !fitsTarget
      ? [`Another build of ${rule.tool} may know ${from}, and the rule would change its working calls.`]
      : []),
  ];
}

function mappingRisks(rule: NormalizeRule): string[] {
  const name = nameOf(rule);
  // Of the spacings of one word, the one that shows its parts is judged.
  const spelled = Object.entries(rule.values).sort(
    ([a], [b]) => wordsIn(b).length - wordsIn(a).length || compareText(a, b),
  );
  const distinct = [...groupBy(spelled, ([from]) => squash(from)).values()].flatMap((same) =>
    same.slice(0, 1),
  );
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
    if ((namesUnit(name) || isPrivileged(to)) && !areSameValue(from, to))
      return [`Nothing shows that ${from} is ${to}, and too much depends on ${name} to guess.`];
    if (namesOrdering(name) && !shareWord(wordsIn(from), wordsIn(to)) && !areOneParameter(from, to))
      return [`Ordering by ${to} is not ordering by ${from}.`];
    if (verbOfCommand(to) === "destroy" && verbOfCommand(from) !== "destroy")
      return [`${to} may destroy something, and ${from} did not ask for that.`];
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
      return only(mappingRisks(rule));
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
