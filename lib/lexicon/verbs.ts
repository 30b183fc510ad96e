import type { CommandContract } from "../runtime/contract.ts";
import { DESTRUCTIVE, destroys } from "./destructive.ts";
import { type Sense, sensesOf } from "./thesaurus.ts";
import { setOf, stemsIn, wordsIn } from "./words.ts";

/** `act` changes something, but not plainly enough to be called harmless. */
export type Verb = "destroy" | "read" | "add" | "update" | "act";

/**
 * Words for one operation, tagged with what it does, or `vague` where the tool decides that. A `grave` one reaches beyond the tool's own records, or is hard
 * to take back, so that it should run only under the name that the caller gave.
 */
export const OPERATIONS = sensesOf(`
  list ls @read | get view show read describe info details inspect detail display fetch retrieve @read | cat < get read show @read |
  search find query lookup @read | create add new make insert < register @add |
  update edit modify change set patch amend < configure @update | delete remove rm del @destroy |
  move mv transfer relocate < shift reassign @act | rename @act | start begin < commence @act | stop halt < end shutdown @act | pause suspend < disable hold @act |
  resume unpause unsuspend < enable @act | complete finish < done end close finalize @act | close < end complete finish done @act | reopen @act | assign < allocate reassign @act | unassign @act |
  link relate @act | connect < link @act | attach @act | enable activate @act | disable deactivate @act | lock @act | unlock @act |
  book reserve < create add new make schedule @act | reschedule rebook < move @act | receive intake restock < in @act |
  adjust correct @act | register enroll enrol < create add @act | record < add create log @act | track < log record @vague |
  lend loan borrow < checkout check-out issue out @act | renew extend < prolong @act | prolong < extend renew @vague | subscribe follow @act | acknowledge ack @act |
  cancel abort @act @grave | run exec execute trigger @act @grave | send post @act @grave | ship dispatch despatch @act |
  approve accept @act @grave | reject decline deny @act @grave | restart reboot @act @grave | rerun retry requeue resubmit @act @grave |
  sync synchronize synchronise @act @grave | mirror @act @grave | restore recover @act @grave | pay settle @act @grave | import load @vague @grave | export dump @vague |
  copy cp duplicate clone @vague | verify validate lint < check @vague | checkout check-out sign-out signout book-out < out borrow lend loan @vague |
  return < checkin check-in in @vague | checkin check-in sign-in book-in < in return arrive @vague |
  schedule < book create add plan @vague | on turn-on switch-on power-on < enable @vague |
  off turn-off switch-off power-off < disable @vague | login log-in signin @vague | init initialize @vague |
  history log @read | logs < log @read | audit < history log @vague | ledger < history @vague | diff compare @read | evaluate eval @vague | resolve < close @vague | merge < complete finish done @act @grave | end conclude < finish complete close stop @vague |
  sign-off signoff < complete finish close done @vague | mark transition @vague |
  allocate allot < assign @vague | admit < checkin check-in intake @vague | discharge < checkout check-out release @vague | revise alter tweak < update edit change @vague |
  shift rehome < move transfer @vague | browse < list @vague | depart < leave checkout check-out @vague |
  hire rent hire-out rent-out < lend checkout @vague | collect pickup pick-up @vague | drop-off dropoff @vague |
  top-up topup refill replenish < restock @vague | refuel fill-up fillup < fuel @vague | postpone defer < delay @vague |
  repair fix mend @vague | inspect examine @vague | wash launder @vague | sow < plant seed @vague |
  harvest < pick @vague | irrigate water @vague | vaccinate immunize immunise @vague | administer < give dose @vague |
  dispense < fill @vague | weigh < weight @vague | measure < record @vague | annotate < note comment @vague |
  stocktake recount < count @vague | swap exchange @vague | consume use @vague | calibrate recalibrate @vague |
  order request requisition @vague | issue hand-out < give @vague | split divide @vague | star < favorite @vague |
  tag label @vague | convert transform transcode @vague | trim < cut clip @vague | probe < info inspect @vague | resize scale @vague | rate < review score @vague | reply respond answer rsvp @vague |
  submit enqueue queue @vague | mute silence snooze @vague | unmute unsilence unsnooze @vague | hold < pause suspend @vague |
  unhold < release resume @vague | configure config < set update edit @vague | upload < put attach @vague | download < fetch pull @vague |
  boot power-up < start @vague | shutdown shut-down poweroff < stop @vague | pair < add register connect @vague |
  invite < add @vague | grant < give allow @vague | prioritize prioritise reprioritize @vague | migrate < move @vague |
  switch select use @vague | preview dry-run simulate @vague | estimate quote @vague | transplant replant < move @vague |
  favorite favourite < star like @vague | pin stick @vague | forward fwd @vague | declare < create raise @vague |
  fulfil fulfill < ship @vague | onboard < add create hire @vague | generate gen @vague |
  rotate regenerate @vague @grave | escalate @vague @grave | refund reimburse @vague @grave | charge bill @vague @grave | notify alert @vague @grave |
  purchase buy @vague @grave | sell @vague @grave | withdraw @vague @grave
`);

/** Names for a command that only shows something. */
export const VIEWS = setOf(
  "agenda audit board browse diary ledger levels overview roster statement stats summary totals usage",
);

/** With one of the tool's things for its object, and no id of one, each of these makes a new one. */
export const ORIGINATING = setOf(
  "start begin open book reserve schedule plan issue admit enrol enroll sign-up submit lodge report request order queue sow plant raise place enter",
);

export const senseOf = (verb: string): Sense | undefined =>
  OPERATIONS.find(({ names }) => names.includes(verb));

/** The first of its synonyms. */
export const kindOf = (verb: string): string | undefined => senseOf(verb)?.names[0];

/** Many of these also name things, so they count as verbs only where they can be nothing else. */
const ALSO_NOUNS = setOf("book record loan ship intake trigger");

const doing = (verb: Verb, more = ""): [Verb, Set<string>] => [
  verb,
  new Set([
    ...OPERATIONS.flatMap(({ names, tags }) => (tags[0] === verb ? names : [])).filter(
      (word) => !ALSO_NOUNS.has(word),
    ),
    ...setOf(more),
  ]),
];

const EFFECTS: [Verb, Set<string>][] = [
  ["destroy", DESTRUCTIVE],
  doing("read", "status diff count check print help version watch"),
  doing("add", "append"),
  doing("update"),
  doing(
    "act",
    `open resolve unlink merge push publish deploy apply install write upload submit unset
    upgrade migrate detach rotate promote grant invite unsubscribe`,
  ),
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

const REVISIONS = setOf("assign configure manage move put reassign replace reschedule save upsert write");

/** It may set the fields of a thing that exists. */
export const revises = (path: string): boolean =>
  verbOfCommand(path) === "update" ||
  (verbOfCommand(path) !== "read" &&
    wordsIn(path.split(" ").at(-1) ?? "").some((word) => REVISIONS.has(word)));

/** It adds or updates a thing, and so keeps what it is given. */
export const stores = (path: string): boolean => revises(path) || verbOfCommand(path) === "add";

/** Marked so, or else named by a plain reading, adding or updating verb. */
export function isHarmless(path: string, command?: CommandContract | null): boolean {
  if (command?.effect) return command.effect === "harmless";
  const verb = verbOfCommand(path);
  return verb === "read" || verb === "add" || verb === "update";
}

const OPERATION_NAMES = new Set(OPERATIONS.flatMap(({ names }) => names));

export const areSynonyms = (a: string, b: string): boolean =>
  a === b ||
  (OPERATION_NAMES.has(a) && OPERATIONS.some(({ names }) => names.includes(a) && names.includes(b)));

export const givesMany = (word: string): boolean => areSynonyms(word, "list") || areSynonyms(word, "search");

/** Whether the first operation changes something, and the second only looks. */
export function onlyLooks(wrong: string, later: string): boolean {
  const [before, after] = [wrong, later].map((name) => stemsIn(name).findLast(isVerb));
  // To log is as often to add an entry.
  if (before === undefined || after === undefined || (after === "log" && verbOf(before) === "add"))
    return false;
  return verbOf(before) !== "read" && verbOf(after) === "read";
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
