import { isObject, type Json, parseJson } from "../../calls/json.ts";
import { areSameValue, wordingContrast } from "../../lexicon/contrast.ts";
import { programIs } from "../../lexicon/programs.ts";
import { choosesOperation, isCosmetic, isPrecaution, namesQuery, namesSubject } from "../../lexicon/roles.ts";
import { isLabel, shareWord } from "../../lexicon/spelling.ts";
import { isStateWord, STATE_VERBS } from "../../lexicon/values.ts";
import { areSynonyms, isHarmless, verbOfCommand } from "../../lexicon/verbs.ts";
import { squash, wordsIn } from "../../lexicon/words.ts";
import { fillText, holesOf, literalOf, type Pattern, readPattern } from "../../runtime/holes.ts";
import type { ReshapeRule } from "../../runtime/rule.ts";
import { patternsIn, readTemplate } from "../../runtime/template.ts";
import { type Term, templateTerms } from "../claims.ts";
import { nodeOf, paramOf } from "../interface.ts";
import type { Facts } from "../learn/facts.ts";
import { droppedSwitches } from "../learn/positions.ts";
import { joinPath, lastWordOf } from "../paths.ts";
import { commandHazards } from "./command-hazards.ts";
import { isCommonFix } from "./grounds.ts";
import type { Hazards } from "./hazards.ts";
import { suffixRisks } from "./suffix-hazards.ts";
import type { Result } from "./verdict.ts";

/** Fills a hole of any type, and is no value that a template would hold. */
const FILLER = "918273645";

type Side = ReshapeRule["from"];

const holeNames = (side: Side): string[] =>
  (typeof side === "string" ? [readPattern(side)] : patternsIn([side.input, side.rest ?? null]))
    .flatMap(holesOf)
    .map(({ name }) => name);

const literalText = (side: Side): string =>
  readPattern(typeof side === "string" ? side : JSON.stringify(side.input) + (side.name ?? ""))
    .filter((part) => typeof part === "string")
    .join(" ");

/** The parameters that a template gives a fixed value. */
function constantsIn(side: Side): Term[] {
  if (typeof side === "string") return templateTerms(side).terms.filter(({ of }) => of === "value");
  return Object.entries(side.input)
    .filter(([, value]) => patternsIn(value).flatMap(holesOf).length === 0)
    .map(([name, value]) => ({ of: "value", name, value: `${value}` }));
}

function hiddenSwitches(results: Result[], facts: Facts): string[] {
  return results.flatMap(({ of: { edit } }) =>
    (edit?.from === edit?.to && edit ? droppedSwitches(edit, facts) : []).map(({ param }) => param),
  );
}

/** Fixed values beside a hole, in a structure that the template builds: the retry's own, not the caller's. */
function nestedConstants(side: Side): string[] {
  const filled = (pattern: Pattern): Json =>
    parseJson(fillText(pattern, new Map(holesOf(pattern).map(({ name }) => [name, FILLER]))) ?? "") ?? null;
  const leaves = (value: Json): string[] =>
    typeof value === "object" && value ? Object.values(value).flatMap(leaves) : [`${value}`];
  const values =
    typeof side === "string"
      ? (readTemplate(side) ?? []).map(({ value }) => value && filled(value))
      : Object.values(side.input);
  return values
    .filter((value) => typeof value === "object" && value !== null)
    .flatMap(leaves)
    .filter((leaf) => leaf !== FILLER && !/\{\w/.test(leaf));
}

const patternsOf = (side: Side): Pattern[] =>
  typeof side === "string"
    ? (readTemplate(side) ?? []).flatMap(({ value }) => (value ? [value] : []))
    : patternsIn(side.input);

/** Fixed words beside the holes: around one in a value, or as an argument after one. */
function textBesideHoles(side: Side): string[] {
  const around = patternsOf(side)
    .filter(
      (pattern) =>
        holesOf(pattern).length > 0 && !/^[[{]/.test(typeof pattern[0] === "string" ? pattern[0] : ""),
    )
    .flatMap((pattern) => pattern.filter((part) => typeof part === "string"));
  const items = typeof side === "string" ? (readTemplate(side) ?? []) : [];
  const operands = items.flatMap((item) => (item.flag === null ? [literalOf(item.value)] : []));
  const after = operands.includes(null)
    ? operands.slice(operands.indexOf(null)).filter((word) => word !== null)
    : [];
  return [...around, ...after].filter((text) => wordsIn(text).length > 0);
}

/** A template that opens with a hole takes the next word, though that may be a subcommand. */
function reachRisks({ tool, command = "", from }: ReshapeRule, { contract }: Facts): string[] {
  const first = typeof from === "string" ? readTemplate(from)?.find(({ flag }) => flag === null) : undefined;
  const node = nodeOf(contract, command);
  const isGroup = node?.children.size ? true : !command && programIs(tool, "subcommands");
  return first?.value && literalOf(first.value) === null && isGroup
    ? [
        `It moves the arguments of every command of ${joinPath(tool, command)}, which need not take the same ones.`,
      ]
    : [];
}

/** The parameter that a template drops when it is empty, and does nothing else to. */
function emptyDropped({ from, to }: ReshapeRule): string | undefined {
  if (typeof from === "string" || typeof to === "string")
    return to === "" ? /^(-\S+) ''$/.exec(`${from}`)?.[1] : undefined;
  const [[name, value] = [], ...others] = Object.entries(from.input);
  const bare = others.length + Object.keys(to.input).length === 0 && from.name === to.name && !to.rest;
  return bare && (value === "" || value === null) ? name : undefined;
}

function emptyRisks(name: string, { command }: ReshapeRule, facts: Facts): string[] {
  const changing = facts
    .commands(command)
    .find((path) => !["read", "add"].includes(verbOfCommand(path) ?? ""));
  return changing === undefined
    ? []
    : [`An empty ${name} may ask ${changing || "the tool"} to clear it, which would no longer happen.`];
}

/** Beside keys that stay outside there may be others, such as `dry_run`, which a wrapper would silently swallow. */
function wrappingRisks({ from, command = "" }: ReshapeRule): string[] {
  const partly = typeof from !== "string" && from.rest && Object.keys(from.input).length > 0;
  return partly && verbOfCommand(command) !== "read"
    ? [
        `A key that belongs outside the wrapper would be moved too, and ${command || "the tool"} may change something without it.`,
      ]
    : [];
}

/** A template that builds an item from some of its fields leaves the others outside, where a server may pass over them. */
function strandingRisks({ command, to }: ReshapeRule, facts: Facts): string[] {
  return Object.entries(typeof to === "string" ? {} : to.input).flatMap(([name, value]) => {
    const built = [value].flat().find(isObject);
    const fields = facts.commands(command).flatMap((path) => {
      const param = paramOf(facts.contract, path, name);
      return param?.type === "array" ? (param.items?.fields ?? []) : [];
    });
    const left = built && fields.find((field) => !Object.hasOwn(built, field.name));
    return left
      ? [`A ${left.name} that the caller gave would stay outside ${name}, and may be passed over.`]
      : [];
  });
}

export function templateHazards(rule: ReshapeRule, results: Result[], facts: Facts): Hazards {
  const suffixed = suffixRisks(rule, results, facts);
  if (suffixed) return { risks: suffixed, discards: [] };
  const empty = emptyDropped(rule);
  if (empty) return { risks: emptyRisks(empty, rule, facts), discards: [] };
  const [source, target] = [templateTerms(rule.from, rule.command), templateTerms(rule.to, rule.command)];
  const [said, written] = [wordsIn(literalText(rule.from)), wordsIn(literalText(rule.to))];
  const kept = holeNames(rule.to);
  const flags = source.terms.map(({ name }) => name);
  const holeless = typeof rule.from === "string" && holeNames(rule.from).length === 0;
  const erased =
    holeless && !shareWord(said, written) && written.length === 0
      ? flags.filter((flag) => !isCosmetic(flag))
      : [];
  const discards = [
    ...new Set([
      ...holeNames(rule.from)
        .filter((name) => !kept.includes(name))
        .map((name) => `{${name}}`),
      ...erased,
      ...hiddenSwitches(results, facts).filter((flag) => flags.includes(flag) && !isCosmetic(flag)),
    ]),
  ].sort();
  const risks = discards.map((lost) => `The call would succeed without ${lost}, which the caller gave.`);
  if (
    holeless &&
    flags.length > 0 &&
    erased.length === 0 &&
    source.terms.every(({ of }) => of === "param") &&
    !shareWord(said, written) &&
    !(
      isCommonFix(results) &&
      target.terms.every(({ name, value }) => value && facts.values(target.command, name)?.includes(value))
    )
  ) {
    risks.push(`Nothing shows that ${rule.to} means what ${rule.from} does.`);
  }

  // Where the command changes, its own words are judged below.
  const wording = source.command === target.command ? literalText(rule.from).trim() : flags.join(" ");
  // `--km` loses nothing as the argument `<km>`.
  const placed = (nodeOf(facts.contract, target.command)?.positionals ?? []).flatMap(({ name }) =>
    flags.some((flag) => squash(flag) === squash(name)) ? name : [],
  );
  const contrast = flags.every(isCosmetic)
    ? null
    : wordingContrast(wording, joinPath(literalText(rule.to).trim(), ...placed));
  if (contrast) risks.push(contrast);

  const count = (names: string[], name: string): number => names.filter((other) => other === name).length;
  const doubled = kept.find((name) => count(kept, name) > count(holeNames(rule.from), name));
  if (doubled) risks.push(`It writes {${doubled}} in two places, which may have been equal by chance.`);
  risks.push(...reachRisks(rule, facts), ...wrappingRisks(rule), ...strandingRisks(rule, facts));

  const common = isCommonFix(results);
  const [field] = target.terms.filter(
    ({ name }) => !namesQuery(name) && !facts.requires(target.command, name),
  );
  const seeks = areSynonyms(lastWordOf(source.command), "search") && source.terms.length === 0;
  if (seeks && field && !field.value && source.command !== target.command)
    risks.push(`A search may be for something else than ${field.name}, and would then find nothing.`);
  const constants = constantsIn(rule.to);
  const [typed, real] = [lastWordOf(source.command), lastWordOf(target.command)];
  const moves = source.command !== target.command;
  // `ship` says no more than `dispatch` does, so the `--via van` of one fix was that caller's own. `add` never says more.
  const isGeneral = wordsIn(source.command).every(
    (word) => isHarmless(word) || shareWord([word], wordsIn(target.command)),
  );
  const isRenaming =
    moves && (areSynonyms(typed, real) ? !common : isHarmless(typed) && (isGeneral || !common));
  const states = STATE_VERBS.find(({ names }) => names.includes(typed))?.tags;
  const holdsBack =
    !flags.some(isPrecaution) && !isPrecaution(typed) && constants.find(({ name }) => isPrecaution(name));
  if (holdsBack && !moves) risks.push(`With ${holdsBack.name}, the call may succeed without doing anything.`);
  for (const { name, value = "" } of constants) {
    if (shareWord(said, wordsIn(value))) continue;
    const listed = facts.values(target.command, name)?.includes(value) ?? (isLabel(value) && common);
    const isOtherState = isStateWord(value) && states?.every((state) => !areSameValue(state, value));
    if (namesSubject(name) || choosesOperation(name) || !listed || isOtherState || isRenaming)
      risks.push(`It sets ${name} to ${value}, which the caller never said.`);
  }
  const listed = (word: string): boolean =>
    nodeOf(facts.contract, target.command)?.positionals.some(({ values }) => values?.includes(word)) ?? false;
  const beside = common ? [] : textBesideHoles(rule.to).filter((word) => !listed(word));
  const invented = [...nestedConstants(rule.to), ...beside].filter((leaf) => !shareWord(said, wordsIn(leaf)));
  if (invented.length > 0)
    risks.push(`It adds ${[...new Set(invented)].slice(0, 3).join(", ")}, which the caller never said.`);
  const scope = nodeOf(facts.contract, rule.command ?? "");
  const isLeaf =
    typeof rule.from === "string" && scope?.children.size === 0 && scope.command?.params !== undefined;
  if (source.command !== target.command && !isLeaf) {
    const extra = joinPath(
      ...constants.map(({ value }) => value),
      ...(typeof rule.to === "string" ? target.terms.map(({ name }) => name) : []),
    );
    // The flag that sends a call elsewhere is part of what the caller asked for.
    const redirects = typeof rule.from === "string" && shareWord(wordsIn(flags.join(" ")), written);
    risks.push(
      ...commandHazards(
        source.command,
        target.command,
        facts,
        redirects ? `${extra} ${source.command}` : extra,
      ),
    );
  }
  return { risks, discards };
}
