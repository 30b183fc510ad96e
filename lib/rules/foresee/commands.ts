import { otherWordsFor } from "../../lexicon/things.ts";
import { FILINGS } from "../../lexicon/verb-sorts.ts";
import { verbOf } from "../../lexicon/verbs.ts";
import { stemsIn } from "../../lexicon/words.ts";
import { groupBy } from "../../memo.ts";
import { commandTree, pathWords } from "../../runtime/commands.ts";
import { nodeOf } from "../interface.ts";
import { type Asked, otherCommandNames } from "./command-names.ts";
import { commandShapes } from "./command-shapes.ts";
import { deedShapes } from "./deed-shapes.ts";
import { type Hunch, mayBeReal, unrivalled } from "./hunch.ts";
import { type Operation, operationsOf } from "./operations.ts";
import { type Survey, stemKey } from "./survey.ts";
import { toldByFlags } from "./telling-flags.ts";

/** Each name costs every call of the tool a little time, so a tool with many commands gets few for each. */
const NAMES_IN_ALL = 1500;
const [FEWEST_NAMES, MOST_NAMES] = [6, 80];

/** Whether the contract refuses these words; `taken` where they name a command or may be its arguments. */
function standingOf(path: string, { contract }: Survey): "refused" | "unknown" | "taken" {
  let node = commandTree(contract);
  for (const word of pathWords(path)) {
    const child = node.children.get(word);
    if (!child && node.children.size > 0) return node.command?.subcommandsComplete ? "refused" : "unknown";
    if (!child) return node.command?.complete && node.positionals.length === 0 ? "refused" : "taken";
    node = child;
  }
  return "taken";
}

/** `get_issues` may list them, though `get_issue` is another command. */
const isPluralOf = (word: string, meaning: string): boolean =>
  stemKey(word) !== stemKey(meaning) && /s$/.test(word) && /s$/.test(meaning) && !word.includes(" ");

/** Why a name that does not say what it is about is left to a person. */
function doubtAbout({ word, meaning }: Asked, all: Operation[]): string | undefined {
  const site = all.find(({ command }) => command.path === meaning)?.site;
  if (!site) return undefined;
  const said = stemsIn(word);
  const things = said.filter((one) => !verbOf(one));
  const owner = site.subject ?? "";
  const dropsOwner =
    stemsIn(meaning).includes(owner) && ![owner, ...otherWordsFor(owner)].some((one) => said.includes(one));
  // Products have tags too, so `add_tag` need not be `tag_customer`.
  const shares = ({ site: { subject = owner, nouns, named } }: Operation): boolean =>
    subject !== owner &&
    things.every(
      (thing) => thing !== subject && [...nouns, ...named.map(({ name }) => stemKey(name))].includes(thing),
    );
  // `restart` alone need not be `rollout restart`.
  const isBare =
    things.length === 0 && said.length === 1 && meaning.includes(" ") && !site.reads && !FILINGS.has(word);
  return isBare || (dropsOwner && things.length > 0 && all.some(shares))
    ? `These names do not say what they act on, so they may mean something else than ${meaning}.`
    : undefined;
}

/** Other names for a tool's commands, and verbs for what it does with a parameter. */
export function commandHunches(survey: Survey): Hunch[] {
  const all = operationsOf(survey);
  const shapes = all.flatMap((operation) => [
    ...commandShapes(operation, all, survey),
    ...deedShapes(operation, survey),
  ]);
  const names = all.flatMap((operation) => otherCommandNames(operation, all, survey));
  const hasKnownSiblings = (path: string): boolean =>
    nodeOf(survey.contract, pathWords(path).slice(0, -1).join(" "))?.command?.subcommandsComplete === true;
  // The `forgive` rule mends plurals and separators.
  const spelling = (path: string): string => pathWords(path).map(stemKey).join(" ");
  const real = new Set(all.map(({ command }) => spelling(command.path)));
  const isNew = ({ word, meaning }: Asked): boolean => {
    const standing = standingOf(word, survey);
    // Where only the top level is open, as with plugins, the names beneath the command's own group are enough.
    const isWanted = standing === "refused" || (standing === "unknown" && !hasKnownSiblings(meaning));
    return isWanted && (!real.has(spelling(word)) || isPluralOf(word, meaning));
  };
  const sure = new Map(
    unrivalled([...shapes, ...names].filter((one) => !one.weak && isNew(one))).map(({ word, meaning }) => [
      word,
      meaning,
    ]),
  );
  const isSure = ({ word, meaning }: Asked): boolean => sure.get(word) === meaning;
  const shaped = new Set(shapes.filter(isSure).map(({ word }) => word));
  const room = Math.min(MOST_NAMES, Math.max(FEWEST_NAMES, Math.floor(NAMES_IN_ALL / all.length)));
  const aliases = [
    ...groupBy(
      names.filter((name) => !name.weak && isSure(name) && !shaped.has(name.word)),
      ({ meaning }) => meaning,
    ).values(),
  ].flatMap((some) => unrivalled(some.toSorted((a, b) => a.distance - b.distance)).slice(0, room));
  const templates = [
    ...shapes.filter((shape) => isSure(shape) || shape.real),
    ...toldByFlags(names.filter(isNew), sure, survey),
  ];
  return [...aliases, ...templates].map((asked) => ({
    rule: asked.hunch.rule,
    risk:
      asked.hunch.risk ?? (hasKnownSiblings(asked.meaning) ? doubtAbout(asked, all) : mayBeReal("command")),
  }));
}
