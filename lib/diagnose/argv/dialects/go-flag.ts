import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** Go: the flag package, urfave/cli, kong, kingpin, go-flags and terraform. */
export const goFlag: Dialect = wordings<Says>({
  unknown_flag: ["flag provided but not defined: {name}", "unknown (?:long|short) flag {name}"],
  unknown_command: [
    "unknown (?:sub)?command$",
    "no help topic for {name}",
    "\\w+ has no command named {name}",
    "expected command but got {name}",
  ],
  bad_value: [
    "invalid (?<type>boolean) value {value} for {name}",
    "(?<name>--?[\\w-]+):? (?:must be one of|expected a valid) ",
    "enum value must be one of {*}, got {value}",
    "invalid argument for flag {name}",
  ],
  missing_value: [
    "expected argument for flag {name}",
    '(?<name>--?[\\w-]+): expected \\w+ value but got "EOL"',
  ],
  missing_flag: [
    "missing flags: {rest}",
    "(?:the )?required flag {name} (?:was )?not (?:provided|specified)",
  ],
  missing: ['expected "(?<name><[^"]+>)"', "required argument {name} not (?:provided|set)"],
  stray: ["unexpected (?<name>[\\w./-]+)(?:, try --help)?$"],
});
