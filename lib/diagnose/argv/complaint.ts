import type { Holes, Wording } from "../wording.ts";
import type { Usage } from "./usage.ts";

/**
 * What a parser's sentence says. `stray` words may be flags or arguments, a `choice` may be a
 * subcommand or a value, and a `bad_value` is of the wrong type if the rest of the sentence says so.
 */
export type Says =
  | "unknown_flag"
  | "unknown_command"
  | "stray"
  /** Any words that it does not know: flags, arguments, or a subcommand with all that follows it. */
  | "unknown_words"
  | "surplus"
  | "choice"
  | "wrong_type"
  | "bad_value"
  | "missing_value"
  | "missing_flag"
  | "missing"
  | "conflict";

export type Dialect = Wording<Says>[];

export interface Complaint extends Holes {
  says: Says;
  /** The sentence, without its prefixes. */
  text: string;
  speaker: string[];
  lines: readonly string[];
  index: number;
  usage?: Usage;
}
