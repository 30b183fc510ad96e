import { nameContrast, wordingContrast } from "../../lexicon/contrast.ts";
import { destroys } from "../../lexicon/destructive.ts";
import { TITLES } from "../../lexicon/forms.ts";
import { choicesOf, holdsMany, isSwitch } from "../../lexicon/legend.ts";
import { namesAmount, namesRemark } from "../../lexicon/parameters.ts";
import { proseOf, takesCommas, unitsOf } from "../../lexicon/prose.ts";
import { gathersOnly, pointsElsewhere } from "../../lexicon/shortenings.ts";
import { isThing, otherWordsFor } from "../../lexicon/things.ts";
import { unitsIn, withoutUnits } from "../../lexicon/units.ts";
import { revises } from "../../lexicon/verbs.ts";
import { keyOf, stemsIn } from "../../lexicon/words.ts";
import { perObject } from "../../memo.ts";
import { spellings } from "../../runtime/commands.ts";
import type { Param } from "../../runtime/contract.ts";
import { ownerAbove } from "../interface.ts";
import { type Hunch, type Reading, type Rewrite, riskAt, unrivalled } from "./hunch.ts";
import { type OtherName, otherNames } from "./other-names.ts";
import { type Site, type Survey, singularKey, stemKey } from "./survey.ts";

/** Whether the tool has a meaning of its own for the word, which the caller may have had in mind. */
function isSpokenFor({ key, from }: OtherName, param: Param, site: Site, survey: Survey): boolean {
  const stems = stemsIn(key);
  const beside = [...site.named, ...site.positionals].filter((other) => other !== param);
  if (
    beside.some((other) =>
      spellings(other).some((name) => stems.every((stem) => stemsIn(name).includes(stem))),
    )
  )
    return true;
  const uses = survey.sitesOf.get(stemKey(key)) ?? [];
  if (uses.some((use) => use.name !== param.name && use.site.named.some(({ name }) => name === param.name)))
    return true;
  const isSibling = (other: Site): boolean => other.nouns.join() === site.nouns.join();
  // `user list --name` is no `--cluster`, where users have names.
  if (
    key === "name" &&
    site.nouns.length > 0 &&
    !stemsIn(param.name).some((stem) => site.nouns.includes(stem))
  )
    return (
      (site.reads && !stemsIn(param.name).includes(key)) ||
      (!param.required && beside.some(({ name }) => /title|summary|subject/i.test(name))) ||
      survey.sites.some(
        (other) =>
          isSibling(other) && [...other.named, ...other.positionals].some(({ name }) => keyOf(name) === key),
      )
    );
  if (from === "own") return false;
  const sameThing = uses.some(
    (use) => isSibling(use.site) || (!site.reads && (namesAmount(key) || /-id$/.test(key))),
  );
  // `issue update --note` is no description where the tool has comments, though `comment add --note` is its body.
  const things = [stemKey(key), ...otherWordsFor(stemKey(key))].filter((word) => survey.nouns.has(word));
  const ours = [site.subject, ...site.nouns, ...stemsIn(param.name), ...otherWordsFor(stemKey(param.name))];
  return (from === "loose" && sameThing) || things.some((thing) => !ours.includes(thing));
}

/** A large contract has the same pair of names on hundreds of commands. */
const contrastsIn = perObject((_survey: Survey) => new Map<string, boolean>());

function keepsMeaning(key: string, param: Param, survey: Survey): boolean {
  // Of `add-label`, the description has said that it adds.
  const plain = /^add /i.test(param.summary ?? "") ? key.replace(/^add-/, "") : key;
  const [known, pair] = [contrastsIn(survey), `${plain} ${param.name}`];
  if (!known.has(pair))
    known.set(pair, destroys(pair) || nameContrast(withoutUnits(plain), withoutUnits(param.name)) !== null);
  return !known.get(pair);
}

/** Both name the same unit, or neither names one. */
export const countsAlike = (key: string, param: Param): boolean =>
  unitsIn(key).join() === (choicesOf(param).length > 0 ? "" : unitsOf(param).join());

/** `--tags a,b` names two, and so does `--tag a --tag b`: neither may reach the tool as one. */
function renaming(from: string, { param, holder }: Target, site: Site, { argv }: Survey): Rewrite {
  const isPlural = singularKey(keyOf(from)) !== keyOf(from);
  if (argv && holdsMany(param) && isPlural !== takesCommas(param)) {
    const [given, taken] = isPlural ? ["{item...,}", "{item...}"] : ["{item...}", "{item...,}"];
    return { type: "reshape", ...site.scope, from: `${from} ${given}`, to: `${param.name} ${taken}` };
  }
  return {
    type: "alias",
    ...site.scope,
    of: "param",
    from: site.prefix + from,
    to: holder.prefix + param.name,
  };
}

/** A parser may take the beginning of a flag for the flag, and a command above may have the name. */
export function isFree(name: string, site: Site, { argv, contract }: Survey): boolean {
  const real = site.named.flatMap(spellings);
  if (!argv) return !real.includes(name);
  return (
    !real.some((other) => other.startsWith(name)) && ownerAbove(contract, site.command, name) === undefined
  );
}

interface Target {
  param: Param;
  /** The site itself, or an object inside it. */
  holder: Site;
}

type Named = Reading<Target> & { name: OtherName };

/** A caller who does not know of an object gives its fields beside it: `guest_name` for `guest.name`. */
function flattened({ param, holder }: Target, site: Site, survey: Survey): OtherName[] {
  const path = holder.prefix.slice(site.prefix.length, -1).split(".");
  const telling = path.map(keyOf).filter((key) => !gathersOnly(key, revises(site.command)));
  if (path.includes("*") || telling.length > 1 || wordingContrast(`${telling} ${param.name}`, param.name))
    return [];
  const [owner] = telling;
  const own: OtherName[] = [{ key: keyOf(param.name), from: "own" }, ...otherNames(param, holder, survey)];
  if (!owner) return own;
  const joined = { ...param, name: `${owner}-${keyOf(param.name)}`, required: false };
  // `end` alone is the event's and not its recurrence's, and `note` an order's and not its customer's.
  const needed =
    site.named.some(({ name, required }) => name === path[0] && required) &&
    (param.required || !isThing(owner) || site.nouns.includes(owner));
  const bare = needed || (owner === "contact" && !/^(id|name|type|title)$/.test(keyOf(param.name)));
  const alone = otherNames(joined, holder, survey).filter(({ key }) => key.includes("-"));
  return [...(bare ? own : []), { key: joined.name, from: "own" }, ...alone.slice(0, 2)];
}

/** The other names that can mean only one of a site's parameters, and mean the same but for the unit. */
function findNames(site: Site, survey: Survey): Named[] {
  const inner = (survey.sitesByCommand.get(site.command) ?? []).filter(
    ({ prefix }) =>
      prefix !== site.prefix && prefix.startsWith(site.prefix) && survey.contract.form !== "graphql",
  );
  const readings = [site, ...inner].flatMap((holder) =>
    [...holder.named, ...holder.positionals].flatMap((param) => {
      const meaning = { param, holder };
      const names = holder === site ? otherNames(param, site, survey) : flattened(meaning, site, survey);
      return names.map((name) => ({ word: name.key, meaning, rank: name.hinted ? 1 : 0, name }));
    }),
  );
  return unrivalled(readings, stemKey).filter(
    ({ word, meaning: { param }, name }) =>
      (name.vouched || keepsMeaning(word, param, survey)) &&
      (word.startsWith("-") ? site.complete : !isSpokenFor(name, param, site, survey)),
  );
}

const namesIn = perObject((survey: Survey) => perObject((site: Site) => findNames(site, survey)));

export const namesOfSite = (site: Site, survey: Survey): Named[] => namesIn(survey)(site);

/** Why a name that usually means the parameter is left to a person here. */
function doubtAbout({ key, from, hinted, vouched }: OtherName, param: Param, site: Site): string | undefined {
  const own = keyOf(param.name);
  if (/(^|-)number$/.test(key) && /(^|-)id$/.test(own) && !/number|\d/i.test(proseOf(param)))
    return `A thing may have both a number and an id, and ${param.name} is not said to be its number.`;
  // Elsewhere the missing parameter, the listed value or the result bears a guess out.
  if (param.required || choicesOf(param).length > 0 || isSwitch(param) || site.reads) return undefined;
  const isText = TITLES.has(key) ? TITLES.has(own) : namesRemark(own);
  const isVague =
    (from === "loose" && !hinted && !vouched && !isText) ||
    (pointsElsewhere(key) && own.endsWith(`-${key}`) && from === "own") ||
    (key === "name" && !TITLES.has(own) && !own.includes(key));
  return isVague
    ? `These names may mean something else than ${param.name}, and the call would still succeed.`
    : undefined;
}

export function parameterHunches(site: Site, survey: Survey): Hunch[] {
  return namesOfSite(site, survey)
    .filter(
      ({ word, meaning: { param } }) =>
        param.position === undefined && countsAlike(word, param) && !/^-[^-]/.test(param.name),
    )
    .flatMap(({ word, meaning, name }) =>
      survey
        .spell(word)
        .filter((from) => isFree(from, site, survey))
        .map((from) => ({
          rule: renaming(from, meaning, site, survey),
          risk: riskAt(site, survey) ?? doubtAbout(name, meaning.param, site),
        })),
    );
}
