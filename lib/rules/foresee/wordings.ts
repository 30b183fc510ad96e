import { isThing } from "../../lexicon/things.ts";
import { verbOf } from "../../lexicon/verbs.ts";
import { stemsIn } from "../../lexicon/words.ts";
import { kindOf, needsInput, nounsLike, type Operation, saidDeed, senseOf } from "./operations.ts";
import { type Survey, singularKey } from "./survey.ts";

// The verbs and nouns that may stand for a command's own.

/** See `Reading` for its rank, and `Asked` for its distance. */
export interface Choice {
  key: string;
  rank: number;
  distance: number;
}

export const choices = (keys: string[], rank: number, from = 0, step = 0.25): Choice[] =>
  keys.map((key, at) => ({ key, rank, distance: from + at * step }));

export const isPlural = (noun: string): boolean => singularKey(noun) !== noun;

export function givesMany(operation: Operation): boolean {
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

/** `log-harvest` shows no log, if it is said to record one. */
const isMisnamed = (operation: Operation): boolean =>
  verbOf(operation.verb) === "read" && verbOf(saidDeed(operation)?.verb ?? "") === "add";

export function verbsFor(operation: Operation, survey: Survey): Choice[] {
  const { verb } = operation;
  const said = saidDeed(operation)?.verb ?? "";
  const misleads = isMisnamed(operation);
  const own = misleads ? senseOf("record") : senseOf(verb);
  const isOpen = !verbOf(verb) || misleads || (verbOf(verb) === "act" && verbOf(said) === "add");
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
    ...choices(operation.site.reads || !verb ? otherReads(operation, survey) : [], 3, 1),
  ];
}

/** The nouns that go with a verb. The command's own verb acts on its input, and its description's on what that says. */
export function nounsFor(operation: Operation, verb: string, all: Operation[], survey: Survey): Choice[] {
  const { noun, site } = operation;
  const said = saidDeed(operation);
  const [own = "", ...others] = noun ? nounsLike(noun, survey) : [];
  const isOwnVerb = verb === operation.verb || senseOf(operation.verb)?.names.includes(verb);
  const input = isOwnVerb && !noun && site.subject ? nounsLike(site.subject, survey) : [];
  const object = said && (!isOwnVerb || input.length === 0) ? nounsLike(said.noun, survey) : [];
  // `create` alone would not say that it is a snapshot of a job that is created.
  const isClear =
    isOwnVerb ||
    (noun !== "" && isMisnamed(operation)) ||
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
