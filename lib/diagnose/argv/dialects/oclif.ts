import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** oclif and clipanion. */
export const oclif: Dialect = wordings<Says>({
  unknown_flag: ["nonexistent flags?: {rest}", "unsupported option name \\({name}\\)"],
  stray: ["unexpected arguments?: {rest}", "extraneous positional argument \\({name}\\)"],
  bad_value: [
    "expected (?<name>--[\\w-]+)=(?<value>.{0,200}?) to be one of",
    "expected {value} to be one of",
    "parsing (?<name>--[\\w-]+)",
  ],
  missing_value: ["flag {name} expects (?:a value|one of)"],
  missing: ["missing \\d+ required args?:(?: (?<name>\\S+))?"],
  unknown_command: [
    "command {name} (?:is )?not (?:found|defined|recognized)",
    "{name} is not an? \\S+ command",
  ],
});
