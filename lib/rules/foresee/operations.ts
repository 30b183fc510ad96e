import { type Deed, deedInProse } from "../../lexicon/deeds.ts";
import { mayDestroy } from "../../lexicon/destructive.ts";
import { ENDS } from "../../lexicon/habits.ts";
import { SAYS } from "../../lexicon/signs.ts";
import { isThing } from "../../lexicon/things.ts";
import { STATE_VERBS, STATES } from "../../lexicon/values.ts";
import { OF_WHAT_EXISTS, UNMISTAKABLE } from "../../lexicon/verb-sorts.ts";
import { areSynonyms, kindOf, senseOf, verbOf } from "../../lexicon/verbs.ts";
import { keyOf, plural, singular, squash, wordsIn } from "../../lexicon/words.ts";
import { perObject } from "../../memo.ts";
import type { CommandContract } from "../../runtime/contract.ts";
import { joinPath } from "../paths.ts";
import { unusedWordsFor } from "./other-names.ts";
import { type Site, type Survey, singularKey, stemKey } from "./survey.ts";

/** A command's name, taken apart. */
export interface Operation {
  command: CommandContract;
  site: Site;
  /** What every name for it begins with: the groups above, or a prefix that all of a server's tools share. */
  prefix: string;
  /** Keys; either may be empty. */
  verb: string;
  noun: string;
}

const isVerb = (key: string): boolean =>
  verbOf(key) !== undefined ||
  senseOf(key) !== undefined ||
  key === "check-out" ||
  STATE_VERBS.some(({ names }) => names.includes(key));

function split(
  words: string[],
  { summary = "" }: CommandContract,
  { nouns, commands }: Survey,
): Pick<Operation, "verb" | "noun"> {
  const ways = [
    [words.slice(0, 2), words.slice(2)],
    [words.slice(0, 1), words.slice(1)],
    [words.slice(-1), words.slice(0, -1)],
  ].map(([verb = [], noun = []]) => ({ verb: verb.join("-"), noun: noun.join("-") }));
  // In `book_list` the last word is the surer verb.
  // A word that the lexicon lacks is a verb if the description also opens with it: `mark_all_read`.
  const opening = summary
    .match(/^\w+(?= (an?|all|the|one) )/)?.[0]
    .toLowerCase()
    .replace(/s$/, "");
  const sure = ways.find(({ verb }) =>
    verb.includes("-") ? isVerb(verb) : verbOf(verb) || verb === opening,
  );
  // So is one that stands before a thing of the tool's, in a command that does something to one: `declare_incident`.
  const [, leading] = ways;
  const said = deedInProse({ path: "", summary })?.verb ?? wordsIn(summary).slice(0, 1).find(verbOf);
  const isActedOn = (noun: string): boolean =>
    commands.filter(({ path }) => stemKey(path).includes(stemKey(noun))).length > 1 ||
    (isThing(singularKey(noun)) && nouns.has(singularKey(noun)));
  const acts = leading?.noun && said && verbOf(said) !== "read" && isActedOn(leading.noun);
  return (
    sure ?? ways.find(({ verb }) => isVerb(verb)) ?? (acts ? leading : { verb: "", noun: words.join("-") })
  );
}

export function operationsOf(survey: Survey): Operation[] {
  const { commands, sites, argv, contract } = survey;
  if (!argv && contract.form !== "json") return [];
  const [first = ""] = wordsIn(commands[0]?.path ?? "");
  const shared =
    commands.length > 2 &&
    !isVerb(first) &&
    commands.every(
      ({ path }) => wordsIn(path)[0] === first && wordsIn(path).length > (isThing(singular(first)) ? 2 : 1),
    );
  return sites.flatMap((site): Operation[] => {
    const command = commands.find(({ path }) => path === site.command)?.command;
    if (!command || site.prefix || !/^[a-z][\w :-]*$/i.test(command.path)) return [];
    if (!argv)
      return [
        {
          command,
          site,
          prefix: shared ? first : "",
          ...split(wordsIn(command.path).slice(Number(shared)), command, survey),
        },
      ];
    const groups = command.path.split(/[ :]/);
    const last = keyOf(groups.pop() ?? "");
    const parts = split(last.split("-"), command, survey);
    const group = keyOf(groups.at(-1) ?? "");
    const above = groups.slice(0, -1).join(" ");
    if (group && senseOf(group) && verbOf(group) && !parts.verb && isThing(singularKey(last)))
      return [{ command, site, prefix: above, verb: group, noun: last }];
    // Beneath a group, a word that the lexicon lacks still stands where the verb would.
    if (group && !(parts.verb && parts.noun))
      return [{ command, site, prefix: above, verb: last, noun: group }];
    // A lone word is a noun where the command shows it, as `jobs` does, and else a verb.
    const acts =
      !parts.verb &&
      !last.includes("-") &&
      !site.reads &&
      singularKey(last) === last &&
      !(isThing(last) && verbOf(deedInProse(command)?.verb ?? "") === "update");
    // `register` is no act, where it lists transactions.
    const shows = site.reads && !parts.noun && verbOf(parts.verb) !== "read";
    const named = acts ? { verb: last, noun: "" } : shows ? { verb: "", noun: last } : parts;
    return [{ command, site, prefix: groups.join(" "), ...named }];
  });
}

export const needsInput = ({ site }: Operation): boolean =>
  [...site.named, ...site.positionals].some((param) => param.required);

/** `move SRC DST` takes away what `transfer` may only copy, and `copy SRC DST` overwrites what `clone` would make anew. */
export const movesFiles = ({ verb, site }: Operation): boolean =>
  /^(move|copy)$/.test(kindOf(verb) ?? "") &&
  ENDS.every((names, at) => names.has(squash(site.positionals[at]?.name ?? "")));

/** What the description says that the command does, unless it goes on to narrow that: "list loans that are late". */
export const saidDeed = perObject((operation: Operation): (Deed & { noun: string }) | null => {
  const deed = deedInProse(operation.command);
  if (!deed) return null;
  const joins = operation.site.reads
    ? /^(at|by|for|in|into|of|on|to|from|between) /
    : /^(?!as |or |if |when |without )/;
  const bound = needsInput(operation) && verbOf(deed.verb) !== "update" && joins.test(deed.rest);
  // `library` lists "tracks in the music library", which are all of them.
  const isItsPlace = /^(in|on|of) the /.test(deed.rest) && deed.rest.endsWith(` ${operation.noun}`);
  const whole =
    bound ||
    isItsPlace ||
    SAYS.narrowsNothing.test(deed.rest) ||
    (kindOf(deed.verb) === "search" && /^(by|using) /.test(deed.rest));
  // To "add a user to a team" makes no user.
  const enrols =
    verbOf(deed.verb) === "add" &&
    deed.words.join("-") === operation.noun &&
    SAYS.joinsAnother.test(deed.rest);
  return whole && !enrols ? { ...deed, noun: deed.words.join("-") } : null;
});

/** The noun first, then other words for it. */
export function nounsLike(noun: string, survey: Survey): string[] {
  const one = singularKey(noun);
  const [, qualifier = "", head = ""] = /^(.*-)?(.*)$/.exec(one) ?? [];
  const others = [
    ...unusedWordsFor(one, survey),
    ...unusedWordsFor(head, survey).map((word) => qualifier + word),
  ];
  // `free_tables` are also `available_tables`.
  const states = STATES.find(({ names }) => names.includes(qualifier.slice(0, -1)))?.names.slice(0, 2) ?? [];
  return [...new Set([one, ...states.map((word) => `${word}-${head}`), ...others])];
}

export const pluralKey = (key: string): string => key.replace(/[^-]+$/, plural);

/** The ways to write a verb with a noun, the likeliest first. `many` says that the command gives several. */
export function namesFor(
  prefix: string,
  verb: string,
  noun: string,
  many: boolean,
  survey: Survey,
): string[] {
  const [own, other] = many ? [pluralKey(noun), noun] : [noun, pluralKey(noun)];
  if (survey.argv) {
    const forms =
      verb && noun
        ? [`${noun} ${verb}`, `${pluralKey(noun)} ${verb}`, `${verb} ${own}`, `${verb}-${own}`]
        : [verb || own];
    const joined =
      verb && noun && survey.commands.some(({ path }) => path.includes(":")) ? [`${noun}:${verb}`] : [];
    return [...forms, ...joined].map((form) => joinPath(prefix, form));
  }
  const keys = [
    [verb, own],
    ...(many ? [[verb, other]] : []),
    ...(noun.includes("-") ? [] : [[noun, verb]]),
  ].map((words) => words.filter(Boolean).join("-"));
  return [...(prefix ? keys.map((key) => `${prefix}-${key}`) : []), ...keys].flatMap(survey.spellTool);
}

/** Why the command should not run for a caller who wrote `verb`. */
export function riskOfRunning(operation: Operation, verb: string): string | undefined {
  const { command, verb: own } = operation;
  if (mayDestroy(command) || (movesFiles(operation) && !/^(mv|move|cp|copy)$/.test(verb)))
    return `${command.path} may destroy something, so another name for it is for a person to decide.`;
  const said = deedInProse(command)?.verb ?? "";
  // `inspect` may record an inspection, and `import` read a file into the tool.
  const stores = verbOf(said) === "add" || OF_WHAT_EXISTS.has(kindOf(own) ?? "");
  if (stores && verb !== own && /^(get|list|search)$/.test(kindOf(verb) ?? ""))
    return `${command.path} stores something, where a caller who writes these asks to see it.`;
  const isGrave = (word: string): boolean => senseOf(word)?.tags.includes("grave") === true;
  const onlyRecords = said === "create" && SAYS.onlyRecords.test(command.summary ?? "");
  const isExact = areSynonyms(own, verb) && UNMISTAKABLE.has(kindOf(own) ?? "");
  const isSaid = (areSynonyms(said, verb) && !isGrave(verb)) || (verb === "unarchive" && own === "restore");
  const grave = [own, verb].some(isGrave) && !onlyRecords && !isExact && !isSaid;
  return grave && verb !== own && command.effect !== "harmless"
    ? `${command.path} is not known to be harmless; mark it so in the contract if it is.`
    : undefined;
}
