import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** yargs, and so mocha and jest. */
export const yargs: Dialect = wordings<Says>({
  unknown_words: ["unknown arguments?:? {rest}"],
  stray: ["unrecognized CLI parameters?:? {rest}"],
  bad_value: ["argument: {name}, given: {value}"],
  missing_value: ["not enough arguments following: {name}", "missing argument values?: {name}"],
  missing: ["not enough non-option arguments: got {count}"],
  surplus: ["too many non-option arguments: got \\d+, maximum of {count}"],
  conflict: ["arguments {name} and \\S+ are mutually exclusive"],
  unknown_command: ["did you mean [\\w:-]+\\?$"],
});
