import type { CommandContract } from "../runtime/contract.ts";
import { DESTRUCTIVE, destroys } from "./destructive.ts";
import { setOf, stemsIn, wordsIn } from "./words.ts";

/** `act` changes something, but not plainly enough to be called harmless. */
export type Verb = "destroy" | "read" | "add" | "update" | "act";

/** Each is several words for one operation. */
export const SAME_VERBS = {
  list: setOf("list ls"),
  get: setOf("get view show read cat describe inspect info display details detail fetch"),
  search: setOf("search find query lookup"),
  add: setOf("add create new make append insert"),
  update: setOf("update edit set modify change patch"),
  delete: setOf("delete del remove rm"),
};

const { list, get, search, add, update } = SAME_VERBS;
const EFFECTS: [Verb, Set<string>][] = [
  ["destroy", DESTRUCTIVE],
  ["read", new Set([...list, ...get, ...search])],
  ["read", setOf("status log logs diff count check print history help version watch")],
  ["add", add],
  ["update", update],
  [
    "act",
    setOf(`start stop close reopen open finish complete resolve cancel assign unassign move mv rename link unlink
      merge push publish deploy send post run exec apply install enable disable approve reject write restart sync
      upload submit lock unlock transfer pay rerun restore unset upgrade migrate pause resume suspend activate
      deactivate attach detach rotate renew promote grant invite subscribe unsubscribe register`),
  ],
];

/** Verbs whose effect depends on the tool. Most of them also name things, as in `get_commit`. */
const VAGUE =
  setOf(`build checkout clone commit compile copy cp down download export fmt format generate import
  init lint login logout plan pull put serve test up validate verify`);

/** They say what a command does, but more often name a group of commands, as in `link add`. */
const OFTEN_NOUNS = setOf(
  "count detail details display force grant help history invite link lock transfer version",
);

export const verbOf = (word: string): Verb | undefined =>
  EFFECTS.find(([, words]) => words.has(word.toLowerCase()))?.[0];

const isVerb = (word: string): boolean =>
  (verbOf(word) !== undefined || VAGUE.has(word)) && !OFTEN_NOUNS.has(word);

/** Where a command's path ends among the words of a line, or -1: a path is nouns and then a verb. */
export function verbIndex(words: readonly string[]): number {
  // `run` is a noun in `run list`.
  const isGroup = (at: number): boolean =>
    words[at] === "run" && /^(list|view|watch|rerun|cancel)$/.test(words[at + 1] ?? "");
  const plain = words.findIndex((word, at) => stemsIn(word).some(isVerb) && !isGroup(at));
  return plain >= 0 ? plain : words.findIndex((word, at) => at > 0 && OFTEN_NOUNS.has(word));
}

/**
 * What a command's name says that it does. Any destroying word decides, and a name that
 * offers a choice (`get_or_create`) is as bold as its boldest verb.
 */
export function verbOfCommand(path: string): Verb | undefined {
  if (destroys(path)) return "destroy";
  const words = wordsIn(path.split(" ").at(-1) ?? "");
  const verbs = words.map(verbOf);
  if (words.includes("or") || words.includes("and")) {
    return (["act", "update", "add", "read"] as const).find((verb) => verbs.includes(verb));
  }
  // In `get_workflow_run` and `issue_read` the verb leads or closes; between them stand nouns.
  const readsPlural = path.endsWith("s") && verbOf(path.split(" ").at(-2) ?? "") === "read";
  return verbs[0] ?? verbs.at(-1) ?? verbs.find(Boolean) ?? (readsPlural ? "read" : undefined);
}

/** Marked so, or else named by a plain reading, adding or updating verb. */
export function isHarmless(path: string, command?: CommandContract | null): boolean {
  if (command?.effect) return command.effect === "harmless";
  const verb = verbOfCommand(path);
  return verb === "read" || verb === "add" || verb === "update";
}

export const areSynonyms = (a: string, b: string): boolean =>
  a === b || Object.values(SAME_VERBS).some((group) => group.has(a) && group.has(b));

export const givesMany = (word: string): boolean => list.has(word) || search.has(word);

/** Whether the first operation changes something, and the second only looks. */
export function onlyLooks(wrong: string, later: string): boolean {
  const [before, after] = [wrong, later].map((name) => stemsIn(name).findLast(isVerb));
  return before !== undefined && after !== undefined && verbOf(before) !== "read" && verbOf(after) === "read";
}

/** Whether two operations do different things, as `add_stock` and `remove_stock` do. All reading is alike. */
export function verbsConflict(a: string, b: string): boolean {
  const [x, y] = [a, b].map((name) => stemsIn(name).find(isVerb));
  return !!x && !!y && !areSynonyms(x, y) && !(verbOf(x) === "read" && verbOf(y) === "read");
}

/** What a name is about, less what it is known to do: `commit`, for `get_commit`. */
export const nounsIn = (name: string): string[] => wordsIn(name).filter((word) => !verbOf(word));

/** The words of a name that cannot be its verb: `issue`, for both `get_issue` and `issues_export`. */
export const sureNounsIn = (name: string): string[] => stemsIn(name).filter((word) => !isVerb(word));
