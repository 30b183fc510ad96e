import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** Python's argparse and optparse, and so pip, pytest, aws and gcloud. */
export const argparse: Dialect = wordings<Says>({
  stray: ["unrecognized arguments?: {rest}"],
  choice: [
    "argument {name}: found invalid choice {value}",
    "argument {name}: invalid choice: {value}",
    "argument {name}: (?:found )?invalid choice",
    "invalid choice: {value}",
    "option {name}: invalid choice: {value}",
  ],
  wrong_type: [
    "(?:argument|option) {name}: invalid (?<type>int|integer|float|floating-point|\\w*_int|number|bool|Decimal) value: {value}",
  ],
  missing_value: [
    "argument {name}: expected (?:one|at least one|\\d+) arg",
    "{name} option requires (?:an|\\d+) arg",
  ],
  conflict: ["argument {name}: not allowed with argument", "argument {name}: ignored explicit argument"],
  unknown_flag: ["ambiguous option: {name}", "no such option:? {name}"],
  missing: [
    "the following arguments are required: {rest}",
    "argument {name}(?: is required|: must be specified)",
    "one of the arguments {name} {*}is required",
  ],
  bad_value: ["argument {name}: "],
  unknown_command: ["{name} is misspelled or not recognized"],
});
