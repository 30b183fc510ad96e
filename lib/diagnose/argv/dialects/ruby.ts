import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** Ruby's optparse and thor, and Perl's Getopt. */
export const ruby: Dialect = wordings<Says>({
  missing_value: ["missing argument: (?<name>-\\S+)", "no value provided for option {name}"],
  bad_value: [
    "invalid argument: (?<name>--?[\\w-]+)[ =]{value}",
    "expected {name} to be (?:one of|numeric)",
    "value {value} invalid for option {name}",
  ],
  unknown_command: ["could not find (?:command|task) {name}"],
  surplus: ['"[^"]+" was called with arguments'],
  missing: ['"[^"]+" was called with (?<count>no) arguments'],
  unknown_flag: ["unknown switches {rest}"],
  missing_flag: ["no value provided for required options {rest}"],
});
