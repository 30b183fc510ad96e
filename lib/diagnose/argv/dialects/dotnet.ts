import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** PowerShell, System.CommandLine, MSBuild and Symfony Console. */
export const dotnet: Dialect = wordings<Says>({
  unknown_flag: [
    "a parameter cannot be found that matches parameter name {name}",
    "the {name} option does not exist",
    "switch: {name}",
  ],
  stray: [
    "unrecognized command or argument {name}",
    "a positional parameter cannot be found that accepts argument {name}",
    "no arguments expected{*}, got {name}",
  ],
  missing_value: [
    "missing an argument for parameter {name}",
    "required argument missing for option:? {name}",
    "the {name} option requires a value",
  ],
  wrong_type: [
    "cannot (?:bind|process argument transformation on) parameter {name}\\. cannot convert (?:the )?(?:value )?{value}{*}System\\.(?<type>Int|Double|Bool)",
    "cannot parse argument {value} for option {name}",
  ],
  bad_value: ["cannot (?:validate argument on|bind) parameter {name}", "argument {value} not recognized"],
  missing: ['not enough arguments \\(missing: "(?<rest>[^"]+)"', "option {name} is required"],
  missing_flag: ["cannot process command because of one or more missing mandatory parameters: {rest}"],
});
