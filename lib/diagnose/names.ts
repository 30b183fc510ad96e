import { distance } from "fastest-levenshtein";

/** `--pullNumber`, `pull_number` and `pull-numbers` all give `pull`, `number`. */
export function nameWords(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean)
    .map((word) => word.replace(/(?<=..[^su])s$/, ""));
}

/** One name is the other respelled, mistyped, or with words added. */
export function isRespelling(a: string, b: string): boolean {
  const [first, second] = [nameWords(a), nameWords(b)];
  if (first.length === 0 || second.length === 0) return false;
  if (first.every((word) => second.includes(word)) || second.every((word) => first.includes(word)))
    return true;
  const [x, y] = [first.join(""), second.join("")];
  const shorter = Math.min(x.length, y.length);
  const swapped = x.length === y.length && [...x].sort().join() === [...y].sort().join();
  return x === y || (shorter >= 4 && shorter <= 60 && distance(x, y) <= (swapped || shorter > 9 ? 2 : 1));
}

const SYNONYMS = [
  "get view show read describe info inspect fetch cat display detail",
  "list ls search find query",
  "create add new make insert post",
  "update edit set modify change patch",
  "delete remove rm del destroy",
  "done completed complete closed finished resolved",
  "open todo unstarted new pending",
  "started progress active doing running",
  "status state",
  "limit first max count",
  "sort order",
].map((group) => group.split(" "));

const sameWord = (a: string, b: string): boolean =>
  a === b || SYNONYMS.some((group) => group.includes(a) && group.includes(b));

/** Looser than a respelling: the names may well mean one thing. */
export function isAlike(a: string, b: string): boolean {
  const [first, second] = [nameWords(a), nameWords(b)];
  const within = (some: string[], all: string[]): boolean =>
    some.length > 0 && some.every((word) => word === "in" || all.some((other) => sameWord(word, other)));
  const [x, y] = [first.join(""), second.join("")];
  const sameStem = x.length >= 5 && x.slice(0, 5) === y.slice(0, 5) && first.length + second.length === 2;
  return isRespelling(a, b) || within(first, second) || within(second, first) || sameStem;
}

const VERBS = new Set(
  `add apply approve archive assign build cancel check checkout clean clone close commit compile copy cp create
  del delete deploy describe destroy diff disable down download edit enable exec export fetch find fmt format
  generate get import info init inspect install lint list ls login logout log make merge migrate move mv new open
  patch plan post prune publish pull push put query read remove rename reopen rerun reset restart restore rm run
  search send serve set show start status stop submit sync test uninstall unset up update upgrade upload validate
  verify view watch write`.split(/\s+/),
);

export const isVerb = (word: string): boolean => VERBS.has(word) || VERBS.has(word.replace(/s$/, ""));

const READS =
  /^(get|view|show|read|describe|info|inspect|fetch|list|ls|search|find|query|status|check|watch)$/;

/** Whether the first operation changes something, and the second only looks. */
export function onlyLooks(wrong: string, later: string): boolean {
  const [before, after] = [wrong, later].map((name) => nameWords(name).findLast(isVerb));
  return before !== undefined && after !== undefined && !READS.test(before) && READS.test(after);
}

/** Whether two operations do different things, as `add_stock` and `remove_stock` do. All reading is alike. */
export function verbsConflict(a: string, b: string): boolean {
  const [first = [], second = []] = [a, b].map((name) => nameWords(name).filter(isVerb).slice(0, 1));
  const agree = (x: string, y: string): boolean => sameWord(x, y) || (READS.test(x) && READS.test(y));
  return first.some((x) => second.some((y) => !agree(x, y)));
}

/** What an operation's name is about: `issue`, for both `get_issue` and `issue_read`. */
export const nounsOf = (name: string): string[] => nameWords(name).filter((word) => !isVerb(word));
