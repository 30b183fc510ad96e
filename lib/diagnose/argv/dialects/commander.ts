import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** commander, cac and Node's own parseArgs. */
export const commander: Dialect = wordings<Says>({
  bad_value: [
    "option {name} (?:argument|value) {value} (?:from env \\S+ )?is invalid",
    "command-argument value {value} is invalid for argument {name}",
    "invalid value for {name}$",
  ],
  missing_value: ["option {name} (?:argument missing|value is missing|argument is ambiguous)"],
  missing: [
    "required option {name} not specified",
    "missing required args for command `[^<`]*(?<name><[^>]+>)",
  ],
  surplus: ["too many arguments{*}expected {count} arg", "unused args: {rest}"],
  conflict: ["option {name} cannot be used with", "option {name} does not take an argument"],
});
