import { nounOf } from "../../lexicon/acts.ts";
import { deedInProse } from "../../lexicon/deeds.ts";
import { namesAnyId } from "../../lexicon/forms.ts";
import { isTaking, RANKINGS, TRIED } from "../../lexicon/habits.ts";
import { isThing } from "../../lexicon/things.ts";
import { picksSome } from "../../lexicon/values.ts";
import { NEVER_ALONE } from "../../lexicon/verb-sorts.ts";
import { kindOf, senseOf } from "../../lexicon/verbs.ts";
import { stemsIn, wordsIn } from "../../lexicon/words.ts";
import { listsEveryCommand, nodeOf } from "../interface.ts";
import { joinPath } from "../paths.ts";
import { namesFor, needsInput, type Operation, pluralKey, saidDeed } from "./operations.ts";
import { isNarrow } from "./roles.ts";
import { type Survey, singularKey } from "./survey.ts";
import { type Choice, choices, givesMany, isParticular, isPlural } from "./wordings.ts";

// Names for a command that are more than another verb with another noun.

const commonest = (verbs: Choice[]): string[] =>
  verbs.filter(({ distance }) => distance <= 0.5).map(({ key }) => key);

/** `issue comment` for `comment add`, where the description or an argument says that comments belong to issues. */
function beneathOwner(operation: Operation, verbs: Choice[], survey: Survey): Choice[] {
  const { prefix, noun, verb, site, command } = operation;
  const told = [
    site.subject,
    ...(survey.argv ? stemsIn(command.summary?.split(/ with | and /)[0] ?? "") : []),
  ];
  const one = singularKey(noun);
  const owners =
    needsInput(operation) && one && !prefix && verb
      ? [...survey.nouns].filter((other) => told.includes(other) && !one.includes(other) && isThing(other))
      : [];
  return owners.flatMap((owner) => {
    const common = commonest(verbs);
    if (!survey.argv)
      return choices(
        common.flatMap((key) =>
          namesFor("", key, `${owner}-${one}`, givesMany(operation), survey).slice(0, 1),
        ),
        1,
        1,
      );
    const bare =
      kindOf(verb) === "create" ? [one, `add-${one}`] : kindOf(verb) === "list" ? [pluralKey(one)] : [];
    return choices(
      [
        ...bare,
        ...(command.path.includes(" ") ? [] : [command.path]),
        ...common.map((key) => `${one} ${key}`),
      ].map((rest) => `${owner} ${rest}`),
      1,
      0.5,
    );
  });
}

/** A word of the path is left out. What follows it must not be able to pass for an argument. */
function shortened(
  operation: Operation,
  verbs: Choice[],
  all: Operation[],
  { argv, contract, commands }: Survey,
): Choice[] {
  const { prefix, noun, verb, site } = operation;
  // A command that the contract lacks may have the same verb.
  if (!argv) {
    const isOnly =
      all.filter((other) => (kindOf(other.verb) ?? other.verb) === (kindOf(verb) ?? verb)).length === 1;
    const isWhole =
      kindOf(verb) === "search"
        ? /^(record|item|all|content)s?$/.test(noun)
        : isParticular(verb) && !site.reads && !noun.includes("-to-");
    return noun && isOnly && isWhole ? choices([verb], 2, 1) : [];
  }
  if (!noun || !listsEveryCommand(nodeOf(contract, prefix))) return [];
  const deedOf = (of: Operation): string =>
    givesMany(of) && kindOf(of.verb) !== "search" ? "list" : (kindOf(of.verb) ?? of.verb);
  const alone = (same: (other: Operation) => boolean): boolean => all.filter(same).length === 1;
  const deed = deedOf(operation);
  const exact = site.positionals.every(({ required, repeats }) => required && !repeats);
  // `release` is not `ips release`, where there are `releases`.
  const isAlsoThing = verb !== "" && commands.some(({ path }) => wordsIn(path).includes(pluralKey(verb)));
  // `standings` is not what `list` asks for, in a tool whose other commands are about players.
  const isAside =
    !verb &&
    saidDeed(operation)?.verb !== "list" &&
    alone(({ command }) => stemsIn(`${command.path} ${command.summary}`).includes(singularKey(noun)));
  const bareVerb =
    deed &&
    exact &&
    !NEVER_ALONE.has(deed) &&
    !isAlsoThing &&
    !(deed === "list" && (isNarrow(operation) || isAside)) &&
    alone((other) => deedOf(other) === deed);
  const bareNoun = deed === "list" && site.positionals.length === 0 && alone((other) => other.noun === noun);
  const others = verbs.flatMap(({ key, rank }) => (rank <= 2 && !site.reads && isParticular(key) ? key : []));
  const words = [
    ...(bareVerb ? new Set([verb || deed, ...others]) : []),
    ...(bareNoun ? [pluralKey(noun)] : []),
  ];
  return choices(
    words.map((word) => joinPath(prefix, word)),
    2,
    1,
  );
}

/** `get_sprints` for `get_sprints_from_board`, which must be given a board; `search` for `search_for`. */
function withoutTail({ prefix, verb, noun, site }: Operation, verbs: Choice[], survey: Survey): Choice[] {
  const [, thing = "", owner] = /^(?:(.+)-)?(?:from|for|by|of|in)(?:-(.+))?$/.exec(noun) ?? [];
  const isTold = (word: string): boolean =>
    site.named.some(({ name, required }) => required && stemsIn(name).includes(word));
  if (!verb || !(owner ? thing && site.reads && stemsIn(owner).every(isTold) : noun === "for")) return [];
  const others = site.reads && isPlural(thing) ? ["list"] : [];
  return choices(
    [...commonest(verbs), ...others].flatMap((one) =>
      namesFor(prefix, one, thing, false, survey).slice(0, 1),
    ),
    2,
    0.5,
  );
}

/** `screenshot` for `take_screenshot`. */
const withoutVerb = ({ prefix, verb, noun }: Operation, survey: Survey): Choice[] =>
  choices(isTaking(verb, noun) && !survey.argv ? namesFor(prefix, "", noun, false, survey) : [], 2, 0.5);

/** `inspection add 7` for `hive inspect 7`. */
function byItsAct(operation: Operation, all: Operation[], survey: Survey): Choice[] {
  const { prefix, verb, site } = operation;
  const noun =
    site.reads || !needsInput(operation)
      ? undefined
      : (nounOf(verb) ?? (!operation.noun && isThing(verb) ? verb : undefined));
  if (!noun || all.some((other) => stemsIn(other.noun).includes(noun))) return [];
  const names = TRIED.record.flatMap((one) =>
    namesFor(prefix, one, noun, false, survey).filter((_, at) => at === 0 || (at === 3 && !operation.noun)),
  );
  return choices(names, 3, 1.5);
}

/** `payment 7 50`, for a command that is to "record a payment". With no value it could be a question. */
function byItsObject(operation: Operation, { argv }: Survey): Choice[] {
  const deed = argv && !operation.noun && !operation.prefix ? saidDeed(operation) : null;
  const inputs = [...operation.site.positionals, ...operation.site.named].filter(({ required }) => required);
  return deed?.verb === "create" && deed.words.length === 1 && inputs.length > 1
    ? choices(deed.words, 3, 1)
    : [];
}

/** `get_company`, where `get_record` is to get "a company, contact or deal" by the id of any. */
function byAnyOfItsThings({ prefix, verb, command, site }: Operation, survey: Survey): Choice[] {
  if (!verb || !site.named.some(({ name, required }) => required && namesAnyId(name))) return [];
  const [, listed = ""] = /^\w+ an? ((?:[a-z]+, )*[a-z]+,? or [a-z]+)/.exec(command.summary ?? "") ?? [];
  const things = listed.split(/,? or |, /).filter((thing) => survey.nouns.has(thing));
  return choices(
    things.flatMap((thing) => namesFor(prefix, verb, thing, false, survey).slice(0, 1)),
    1,
    0.5,
  );
}

/** `movements SKU` for `ledger`, which shows "a product's stock movements". */
function byWhatItShows({ verb, site, command, prefix }: Operation, { argv }: Survey): Choice[] {
  const deed = argv && !verb && site.reads ? deedInProse(command) : null;
  const head = deed?.rest === "" && deed.words.length > 1 ? deed.words.at(-1) : undefined;
  const words =
    head &&
    (isPlural(head) || kindOf(head) === "history") &&
    !deed?.words.some((word) => picksSome(word) || RANKINGS.has(word))
      ? [head]
      : [];
  const alike = [words, senseOf(command.path)?.loose ?? []]
    .flat()
    .flatMap((word) => (kindOf(word) === "history" ? ["history", word] : word));
  return choices(site.reads ? [...new Set(alike)].map((word) => joinPath(prefix, word)) : [], 3, 1);
}

/** `list` alone asks for the things that most of the tool's commands are about. */
function asMainListing(operation: Operation, all: Operation[], { argv, contract }: Survey): Choice[] {
  const thing = singularKey(saidDeed(operation)?.noun ?? "");
  const isListing = operation.site.reads && givesMany(operation) && operation.site.positionals.length === 0;
  if (!argv || !thing || !isListing || needsInput(operation) || !listsEveryCommand(nodeOf(contract, "")))
    return [];
  const about = all.filter(({ command }) =>
    stemsIn(`${command.path} ${deedInProse(command)?.words ?? ""}`).includes(thing),
  );
  return about.length * 3 >= all.length * 2 ? choices(TRIED.list, 1, 0.5) : [];
}

export function rearrangedNames(
  operation: Operation,
  verbs: Choice[],
  all: Operation[],
  survey: Survey,
): Choice[] {
  return [
    ...beneathOwner(operation, verbs, survey),
    ...shortened(operation, verbs, all, survey),
    ...withoutTail(operation, verbs, survey),
    ...withoutVerb(operation, survey),
    ...byItsAct(operation, all, survey),
    ...byItsObject(operation, survey),
    ...asMainListing(operation, all, survey),
    ...byWhatItShows(operation, survey),
    ...byAnyOfItsThings(operation, survey),
  ];
}
