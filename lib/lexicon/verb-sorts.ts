import { setOf } from "./words.ts";

// Sorts of verbs that proposals tell apart. Most are looked up by the first name of a verb's sense.

/** They need a noun to say anything: `add`, but not `return`. */
export const UNPARTICULAR = setOf("create update record register");

/** A description that opens with one of these says no more than the command's name. */
export const GENERAL = setOf("list get search create update delete record history mark start stop run");

/** They write a thing down. */
export const ENTERS = setOf("enter record set log");

/** They act on the one thing that their first input names. */
export const PICKS_ONE = setOf("get update delete");

/** They change a thing, as `update` does. */
export const CHANGES = setOf("move mark assign rename reschedule");

/** They bring a record into being, as `add` does. */
export const MAKES = setOf("lend checkout hire receive register record");

/** They need a thing that exists, so they do not add one. */
export const OF_WHAT_EXISTS = setOf(
  "copy import restore switch reopen resume fork consume invite refund append upsert",
);

/** They add to a thing, and replace nothing of it. */
export const APPENDS = setOf("comment note tag label append");

export const GOES_EITHER_WAY = setOf("toggle flip cycle");

/** Grave, but their synonyms leave no doubt. */
export const UNMISTAKABLE = setOf("approve reject rerun restart send");

/** They read, but not a thing as it stands. */
export const OTHER_VIEWS = setOf("history logs diff wait watch check verify pdf");

/** They read many records, and may be a tool's only listing. */
export const LOOKS_OVER = setOf("history audit ledger browse");

/** Nouns that serve as a verb for showing one thing. */
export const WHOLE_RECORDS = setOf("card record profile file sheet dossier");

/** Verbs that suit a command line, and no operation's name. */
export const TERSE = setOf("ls cat rm mv del exec ack info detail");

/** Whatever their object is said to be, these make a new one of their own things. */
export const FILINGS = setOf("submit enqueue lodge raise declare");

/** After a verb, they make it another. */
export const PARTICLES = setOf("out in up off on back down");

/** With no noun, they do not name a command. */
export const NEVER_ALONE = setOf("create log record on off");

/** They look at what an act would do, and a caller may well go on to the act. */
export const REHEARSALS = setOf("plan preview test validate verify simulate draft rehearse availability");
