import { isThing } from "../../lexicon/things.ts";
import { verbOf } from "../../lexicon/verbs.ts";
import { setOf, stemsIn } from "../../lexicon/words.ts";
import { listsEveryCommand, nodeOf } from "../interface.ts";
import { joinPath } from "../paths.ts";
import type { Hunch, Reading } from "./hunch.ts";
import {
  kindOf,
  namesFor,
  needsInput,
  nounsLike,
  type Operation,
  pluralKey,
  riskOfRunning,
  saidDeed,
  senseOf,
} from "./operations.ts";
import { keyOf, type Survey, singularKey, stemKey } from "./survey.ts";

/** A command that a model may ask for. Its `meaning` is the command that would run. */
export interface Asked extends Reading<string> {
  hunch: Hunch;
  /** How far it is from the real name. A large contract keeps only the nearest. */
  distance: number;
  /** The command is a real one, which is given a parameter that it lacks. */
  real?: boolean;
}

interface Choice {
  key: string;
  rank: number;
  distance: number;
}

const choices = (keys: string[], rank: number, from = 0, step = 0.25): Choice[] =>
  keys.map((key, at) => ({ key, rank, distance: from + at * step }));

const TERSE = setOf("ls cat rm mv del exec ack info detail");

const isPlural = (noun: string): boolean => singularKey(noun) !== noun;

function givesMany(operation: Operation): boolean {
  const said = saidDeed(operation);
  const kind = kindOf(operation.verb) ?? kindOf(said?.verb ?? "");
  if (kind === "list" || kind === "search") return true;
  if (!operation.verb) return isPlural(operation.noun) && (!said || verbOf(said.verb) === "read");
  return kind === "get" && isPlural(said?.noun ?? operation.noun) && !needsInput(operation);
}

/** One kind of reading is asked for by the verb of another, where the tool has no other use for it. */
function otherReads(operation: Operation, { argv }: Survey): string[] {
  const { verb, site } = operation;
  if (!givesMany(operation))
    return !argv && kindOf(verb) === "get" && needsInput(operation) ? ["find", "lookup"] : [];
  if (kindOf(verb) === "search") return needsInput(operation) ? [] : ["list"];
  if (!argv) return ["list", "get", "fetch", "show", "search", "find"];
  return site.positionals.length === 0 ? ["list", "ls", "show", "get"] : ["list", "ls"];
}

function verbsFor(operation: Operation, survey: Survey): Choice[] {
  const { verb } = operation;
  const [own, said] = [senseOf(verb), saidDeed(operation)?.verb ?? ""];
  const isOpen = !verbOf(verb) || (verbOf(verb) === "act" && verbOf(said) === "add");
  // "Show a booking's history" does not make `booking history` the way to show a booking.
  const sameThing =
    !verb ||
    !operation.noun ||
    nounsLike(operation.noun, survey).includes(singularKey(saidDeed(operation)?.noun ?? ""));
  const told = isOpen && said && (sameThing || verbOf(said) === "add");
  return [
    ...choices([verb], 0),
    ...choices(own?.names.filter((name) => name !== verb) ?? [], 1, 0.25),
    ...choices(told ? [said] : [], 1, 0.5),
    ...choices(told ? (senseOf(said)?.names ?? []) : [], 2, 1),
    ...choices(own?.loose ?? [], 2, 1.5),
    ...choices(verbOf(verb) === "read" || told || !verb ? otherReads(operation, survey) : [], 3, 1),
  ];
}

/** The nouns that go with a verb. The command's own verb acts on its input, and its description's on what that says. */
function nounsFor(operation: Operation, verb: string, all: Operation[], survey: Survey): Choice[] {
  const { noun, site } = operation;
  const said = saidDeed(operation);
  const [own = "", ...others] = noun ? nounsLike(noun, survey) : [];
  const isOwnVerb = verb === operation.verb || senseOf(operation.verb)?.names.includes(verb);
  const input = isOwnVerb && !noun && site.subject ? nounsLike(site.subject, survey) : [];
  const object = said && (!isOwnVerb || input.length === 0) ? nounsLike(said.noun, survey) : [];
  // `create` alone would not say that it is a snapshot of a job that is created.
  const isClear =
    isOwnVerb ||
    !said ||
    verbOf(said.verb) !== "add" ||
    (noun ? own === object[0] : !site.subject || site.subject === object[0]);
  // `add_issue_comment` is asked for as `add_comment`: its required input says of what.
  const [, owner = "", head = ""] = /^([^-]+)-([^-]+)$/.exec(own) ?? [];
  const isOnly = (): boolean =>
    !all.some(
      (other) =>
        other !== operation &&
        kindOf(other.verb) === kindOf(operation.verb) &&
        stemsIn(other.noun).includes(head),
    );
  const shorter = /^(detail|info)$/.test(head)
    ? [owner]
    : needsInput(operation) && isThing(head) && survey.nouns.has(owner) && isOnly()
      ? [head]
      : [];
  return [
    ...choices(isClear ? [own] : [], 0),
    ...choices(isClear ? others : [], 1, 1.5),
    ...[input, object].flatMap(([first, ...rest]) => [
      ...choices(first ? [first] : [], own ? 2 : 0, 0.5),
      ...choices(rest, own ? 3 : 1, 2),
    ]),
    ...choices(shorter, 2, 1),
  ];
}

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
    const common = verbs.filter(({ distance }) => distance <= 0.5).map(({ key }) => key);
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
      [...bare, ...common.map((key) => `${one} ${key}`)].map((rest) => `${owner} ${rest}`),
      1,
      0.5,
    );
  });
}

/** A word of the path is left out. What follows it must not be able to pass for an argument. */
function shortened(operation: Operation, all: Operation[], { argv, contract }: Survey): Choice[] {
  const { prefix, noun, verb, site } = operation;
  // A command that the contract lacks may have the same verb.
  if (!argv || !noun || !verb || !listsEveryCommand(nodeOf(contract, prefix))) return [];
  const exact = site.positionals.every(({ required, repeats }) => required && !repeats);
  const alone = (same: (other: Operation) => boolean): boolean => all.filter(same).length === 1;
  return choices(
    [
      ...(exact &&
      verbOf(verb) !== "add" &&
      alone((other) => (kindOf(other.verb) ?? other.verb) === (kindOf(verb) ?? verb))
        ? [verb]
        : []),
      ...(kindOf(verb) === "list" && site.positionals.length === 0 && alone((other) => other.noun === noun)
        ? [pluralKey(noun)]
        : []),
    ].map((word) => joinPath(prefix, word)),
    2,
    1,
  );
}

/** Other verbs, nouns and orders for one command. */
export function otherCommandNames(operation: Operation, all: Operation[], survey: Survey): Asked[] {
  const { prefix, command } = operation;
  const asked = ({ key: from, rank, distance }: Choice, verb: string): Asked => ({
    word: from,
    meaning: command.path,
    rank,
    distance,
    hunch: {
      rule: { type: "alias", tool: survey.tool, of: "command", from, to: command.path },
      risk: riskOfRunning(operation, verb),
    },
  });
  const [verbs, many] = [verbsFor(operation, survey), givesMany(operation)];
  const crossed = verbs.flatMap((verb) =>
    nounsFor(operation, verb.key, all, survey).flatMap((noun) => {
      // A bare noun asks to see something, and a server's tools are not named like Unix commands.
      if (
        verb.key ? !survey.argv && verb.rank > 0 && TERSE.has(verb.key) : !noun.key || !operation.site.reads
      )
        return [];
      const inPlural =
        many || (isPlural(operation.noun) && noun.key === singularKey(operation.noun) && !survey.argv);
      const names = namesFor(prefix, verb.key, noun.key, inPlural, survey);
      // `get_issue` is no way to ask for all issues.
      const fitting =
        inPlural && kindOf(verb.key) === "get" && !survey.argv
          ? names.filter((name) => stemKey(name) !== keyOf(name))
          : names;
      return choices(fitting, verb.rank + noun.rank, verb.distance + noun.distance, 0.7).map((name) =>
        asked(name, verb.key),
      );
    }),
  );
  const moved = [...beneathOwner(operation, verbs, survey), ...shortened(operation, all, survey)];
  return [...crossed, ...moved.map((name) => asked(name, operation.verb))];
}
