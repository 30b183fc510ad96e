import { QUANTITIES } from "./units.ts";
import { setOf } from "./words.ts";

// How callers name things, as far as only foreseeing needs it.

/** Verbs that suit a command line, and no operation's name. */
export const TERSE = setOf("ls cat rm mv del exec ack info detail");

/** What can be "taken" or "captured". */
export const TAKEN = setOf(
  "snapshot backup copy photo picture screenshot reading measurement sample payment order",
);

/** Parameters that hold an amount in some unit. */
export const MEASURED = setOf(
  `${Object.values(QUANTITIES).flat().join(" ")} mass temp time size dose qty for`,
);

/** Too general to stand for one parameter. */
export const SAYS_LITTLE = setOf(
  "name key code number text value string word ref file path login handle username when",
);

export const DOERS = setOf("inspector operator technician examiner assessor clerk");
/** Where a thing is added or updated, these name who is to act on it later. */
export const SECONDERS = setOf("reviewer approver verifier signer checker");

/** Each may span several states, unless there are only two. */
export const BROAD = setOf("open closed active inactive pending new");

/** Whatever their object is said to be, these make a new one of their own things. */
export const FILINGS = setOf("submit enqueue lodge raise declare");

/** They look at what an act would do, and a caller may well go on to the act. */
export const REHEARSALS = setOf("plan preview test validate verify simulate draft rehearse availability");
