import { QUANTITIES } from "./units.ts";
import { setOf } from "./words.ts";

// How callers name things, as far as only proposals need it.

const TAKEN = setOf("snapshot backup copy photo picture screenshot reading measurement sample payment order");
/** To take a snapshot is to make one. */
export const isTaking = (verb: string, noun: string): boolean =>
  /^(take|capture)$/.test(verb) && TAKEN.has(noun);

/** Parameters that hold an amount in some unit. */
export const MEASURED = setOf(
  `${Object.values(QUANTITIES).flat().join(" ")} mass temp time size dose qty for`,
);

/** Too general to stand for one parameter. */
export const SAYS_LITTLE = setOf(
  "name key code number text value string word ref file path login handle username when",
);

/** They name who did the thing that is recorded. */
export const PERFORMERS = setOf("inspector operator technician examiner assessor clerk");
/** Where a thing is added or updated, these name who is to act on it later. */
export const SECONDERS = setOf("reviewer approver verifier signer checker");

/** Each may span several states, unless there are only two. */
export const BROAD = setOf("open closed active inactive pending new");

/** They give a few of many things. */
export const RANKINGS = setOf("top best latest recent last first");

export const SIDES = setOf("width height length depth diameter thickness");

/** Beside a value, they say what it is the value of. */
export const SETTING_NAMES = setOf("key name field setting option var variable property");

export const SEARCHES = setOf("query search q keyword contains match text grep");

export const HOURS = setOf("time start start-time at");
export const MOMENTS = [...setOf("start starts-at start-at start-time datetime when at")];
export const BOUNDS = setOf("since until after before from to");

/** Where a thing comes from, and where it goes. */
export const ENDS = ["from source src origin", "to destination dest target into dst"].map(setOf);

export const REMARKS = setOf("-m message msg comment note notes");

export const VISIBILITIES = setOf("public private internal");

/** Formats that callers ask for by a switch. */
export const SWITCHED_FORMATS = setOf("json csv yaml");

/** Switches that may turn a command into its reverse. */
export const REVERSALS = setOf("remove release off clear");

/** Parameters whose choices are verbs. */
export const VERDICTS = setOf("decision verdict response answer");

/** The words that callers try first. */
export const TRIED = {
  list: ["list", "ls"],
  show: ["show", "get", "view", "info"],
  find: ["list", "get", "fetch", "show", "search", "find"],
  search: ["search", "find"],
  create: ["create", "add", "new"],
  record: ["add", "record", "create", "log"],
  update: ["update", "edit", "set"],
  stats: ["stats", "statistics", "summary", "report"],
  state: ["status", "state"],
  kind: ["type", "kind", "category"],
  id: ["id", "ref", "reference", "number", "code"],
  end: ["end-date", "end", "ends-on", "until"],
};
