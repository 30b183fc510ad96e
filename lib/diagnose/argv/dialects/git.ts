import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** git's own option parser. */
export const git: Dialect = wordings<Says>({
  unknown_flag: ["unknown switch {name}", "did you mean `-(?<name>-[\\w-]+)` \\(with two dashes"],
  stray: ["unrecognized argument: {name}"],
  missing_value: ["(?:switch|option) {name} requires a value"],
  wrong_type: [
    "(?:switch|option) {name} expects (?:a numerical|an integer|a non-negative integer)",
    "{value}: not an integer",
  ],
  bad_value: [
    "could not find merge strategy {value}",
    "unknown (?:date format|field name:) {value}",
    "(?:option|switch) {name} (?:accepts|expects) ",
    "invalid (?<name>--[\\w-]+) (?:format|option|value|mode): {value}",
    "invalid (?:[a-z-]+ ){1,2}mode:? {value}",
  ],
  conflict: ["options? {name} (?:and \\S+ cannot be used together|takes no value|must come before)"],
});
