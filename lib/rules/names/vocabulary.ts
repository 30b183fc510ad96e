import type { CommandContract } from "../../runtime/contract.ts";
import { squash, wordsIn } from "./spelling.ts";

// The English of interfaces in general. Nothing here belongs to one tool.

const set = (words: string): Set<string> => new Set(words.split(" "));

const VERBS = {
  destroy: set(
    "delete del remove rm rmi drop destroy purge prune wipe erase clear clean reset revert archive trash " +
      "kill terminate truncate uninstall revoke discard overwrite force",
  ),
  read: set(
    "list ls get view show read cat describe inspect info status search find query lookup fetch log logs " +
      "diff count check display print details history help version",
  ),
  add: set("add create new append insert"),
  update: set("update edit set modify change patch"),
  /** They change something, but not plainly enough to be called harmless. */
  act: set(
    "start stop close reopen open finish complete resolve cancel assign unassign move rename link unlink " +
      "merge push publish deploy send post run exec apply install enable disable approve reject write " +
      "restart sync upload submit lock unlock transfer pay",
  ),
};

export type Verb = keyof typeof VERBS;

export function verbOf(word: string): Verb | undefined {
  return (Object.keys(VERBS) as Verb[]).find((verb) => VERBS[verb].has(word.toLowerCase()));
}

/**
 * What a command's name says that it does. Any destroying word decides, and a name that
 * offers a choice (`get_or_create`) is as bold as its boldest verb.
 */
export function verbOfCommand(path: string): Verb | undefined {
  if (wordsIn(path).some((word) => verbOf(word) === "destroy")) return "destroy";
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

const SYNONYMS = [
  set("list ls"),
  set("get view show read cat describe inspect info display details fetch"),
  set("search find query lookup"),
  set("delete del remove rm"),
  VERBS.add,
  VERBS.update,
];

export const areSynonyms = (a: string, b: string): boolean =>
  a === b || SYNONYMS.some((group) => group.has(a) && group.has(b));

const lastWord = (param: string): string => wordsIn(param).at(-1) ?? "";

const OPERATIONS = set("method action operation op command cmd subcommand verb mode function");
export const choosesOperation = (param: string): boolean => OPERATIONS.has(lastWord(param));

const OUTPUT_FIELDS = set("json fields field columns select properties include expand");
/** Its values name the keys of the output, on which the caller's next step may depend. */
export const namesOutputFields = (param: string): boolean => OUTPUT_FIELDS.has(lastWord(param));

const ORDERINGS = set("sort order by group");
export const namesOrdering = (param: string): boolean => wordsIn(param).some((word) => ORDERINGS.has(word));

const SUBJECTS = set(
  "id ids number name key owner repo repository project team user path file url title body text content " +
    "message query hash sha token branch to assignee author",
);
/** It says what the call is about, which only the caller knows. */
export const namesSubject = (param: string): boolean => SUBJECTS.has(lastWord(param));

const COSMETIC = set(
  "nopager nocolor nocolour noansi noprogress nospinner noemoji nobanner notty noninteractive " +
    "nointeractive noinput noprompt color colour pager progress",
);
/** It is about the terminal, not about what is done or shown. */
export const isCosmetic = (param: string): boolean => COSMETIC.has(squash(param));

const QUANTIFIERS = set("all any none null nobody me self mine everything both other default");
/** It stands for several values, for none, or for one that depends on who asks. */
export const isQuantifier = (value: string): boolean => QUANTIFIERS.has(squash(value)) || value === "*";

/** Words in their natural order, which tools like to store as consecutive numbers. */
export const SCALES = [
  ["urgent", "high", "medium", "low"],
  ["critical", "high", "medium", "low"],
  ["highest", "high", "medium", "low", "lowest"],
  ["small", "medium", "large"],
];

const PRECAUTIONS = set("dry dryrun preview simulate check whatif noop readonly confirm interactive");
/** It holds the call back, so that without it the call does what the caller meant only to look at. */
export const isPrecaution = (param: string): boolean =>
  PRECAUTIONS.has(squash(param)) || wordsIn(param).some((word) => PRECAUTIONS.has(word));

/** What a name is about, less what it does. */
export const nounsIn = (name: string): string[] => wordsIn(name).filter((word) => !verbOf(word));
