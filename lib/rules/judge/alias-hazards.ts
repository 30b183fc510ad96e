import { leafOf } from "../../dotted-name.ts";
import { isAlike } from "../../lexicon/alike.ts";
import { nameContrast, wordingContrast } from "../../lexicon/contrast.ts";
import { isBody } from "../../lexicon/forms.ts";
import { REMARKS } from "../../lexicon/habits.ts";
import { holdsMany } from "../../lexicon/legend.ts";
import { areOneParameter, IDENTIFIERS, PARAMETERS } from "../../lexicon/parameters.ts";
import { isCalled, isReplaced } from "../../lexicon/prose.ts";
import { isPrecaution, namesQuery } from "../../lexicon/roles.ts";
import { areAkin, shareWord } from "../../lexicon/spelling.ts";
import { wordsOf } from "../../lexicon/thesaurus.ts";
import { otherWordsFor } from "../../lexicon/things.ts";
import { areSynonyms, givesMany, revises, stores, verbOfCommand } from "../../lexicon/verbs.ts";
import { hasPlural, keyOf, singular, stemsIn, wordsIn } from "../../lexicon/words.ts";
import { takesValue } from "../../runtime/arguments.ts";
import type { Param } from "../../runtime/contract.ts";
import type { AliasRule } from "../../runtime/rule.ts";
import { nodeOf, paramOf } from "../interface.ts";
import type { Facts } from "../learn/facts.ts";
import { unitNamed, withoutMeasures } from "../learn/measures.ts";
import { isKept } from "../learn/pairing.ts";
import { lastWordOf } from "../paths.ts";
import { commandHazards } from "./command-hazards.ts";
import { restsOnOneSession } from "./grounds.ts";
import type { Result } from "./verdict.ts";

/** Its choices bear a value out, or its description or the lexicon the name. */
function mayName(name: string, param: Param): boolean {
  const [ours, theirs] = [stemsIn(name).join("-"), stemsIn(param.name).join("-")];
  return (
    param.values !== undefined ||
    isAlike(name, param.name) ||
    isCalled(param, name, false) ||
    shareWord(stemsIn(name), stemsIn(`${param.name} ${param.placeholder ?? ""} ${param.summary ?? ""}`)) ||
    otherWordsFor(theirs).includes(ours) ||
    PARAMETERS.some((sense) => [ours, theirs].every((key) => wordsOf(sense).map(singular).includes(key)))
  );
}

/** Callers who found no place for a value put it in another, where the command stores it. */
function otherField(from: string, command: string, param: Param): string | null {
  if (param.values) return null;
  if (keyOf(param.name) === "delta" && !mayName(from, { name: param.name }))
    return `${param.name} is a change, and ${from} may be the new total.`;
  if (!stores(command)) return null;
  const [ours, theirs] = [wordsIn(from), wordsIn(param.name)];
  if (isBody(param.name) && revises(command) && !param.required && REMARKS.has(keyOf(from)))
    return `${from} is a remark, and ${param.name} would replace the text of the thing.`;
  const isKnown = (key: string): boolean => PARAMETERS.some(({ names }) => names.includes(key));
  const differ =
    (ours.length > 1 &&
      theirs.length > 1 &&
      ours.at(-1) === theirs.at(-1) &&
      !IDENTIFIERS.has(ours.at(-1) ?? "") &&
      !mayName(ours.slice(0, -1).join("-"), param)) ||
    ([from, param.name].map(keyOf).every(isKnown) && !mayName(from, param));
  return differ && !param.required ? `${from} and ${param.name} may be two fields of one thing.` : null;
}

export function aliasRisks(rule: AliasRule, results: Result[], facts: Facts): string[] {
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
  const params = targets.flatMap((command) => {
    const param = paramOf(facts.contract, command, to) as Param | undefined;
    return param ? [{ command, param }] : [];
  });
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
  const isListed =
    areOneParameter(leafOf(from), leafOf(to)) ||
    (params.length > 0 &&
      params.every(({ command, param }) => isCalled(param, leafOf(from), verbOfCommand(command) === "read")));
  const contrast = isListed
    ? moved && wordingContrast(parentOf(from), parentOf(to))
    : (nameContrast(leafOf(from), leafOf(to)) ?? (moved ? wordingContrast(from, to) : null));
  if (contrast) return [contrast];
  const replaces = params.some(({ command, param }) => holdsMany(param) && isReplaced(param, command));
  if (hasPlural(to) && !hasPlural(from) && replaces)
    return [`${from} may be meant to join a list that ${to} would replace.`];
  if (areAkin(leafOf(from), leafOf(to))) return [];
  const other = params.map(({ command, param }) => otherField(leafOf(from), command, param)).find(Boolean);
  if (other) return [other];
  const searches = !moved && [rule.command ?? "", ...targets].flatMap(wordsIn).some(givesMany);
  if (searches && /^-*(query|q|search)$/.test(to) && !namesQuery(from))
    return [`${to} also finds what does not have this as its ${leafOf(from)}.`];
  const given = changes.flatMap((change) => (change.from?.param === from ? [change.from] : []));
  const arities = params.map(({ param }) => takesValue(param));
  const letter = /^-[^-]/.test(from);
  const bare =
    arities.includes(false) || given.some(({ value }) => value === undefined || typeof value === "boolean");
  const fitsTarget = arities.includes(true) && !bare && to.startsWith(`-${from}`);
  // Where the target may be left out, one caller may have made do with it: `--overdraft` for `--balance`.
  const madeDo =
    restsOnOneSession(results) &&
    !letter &&
    params.some(({ command, param }) => {
      const [said = ""] = wordsIn(nodeOf(facts.contract, command)?.command?.summary ?? "");
      const reads = (verbOfCommand(command) ?? verbOfCommand(said)) === "read";
      return !reads && !param.required && !mayName(leafOf(from), param);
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
