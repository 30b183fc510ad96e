import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** C and C++: CLI11, Boost's program options, gflags and the compilers. */
export const cpp: Dialect = wordings<Says>({
  stray: ["the following arguments? (?:was|were) not expected: {rest}"],
  unknown_flag: ["unknown command line flag {name}", "not an option: {name}"],
  wrong_type: ["could not convert: {name} = {value}", "can't parse {value} as a number"],
  bad_value: [
    "(?<name>--[\\w-]+): (?:check )?{value} (?:not in|value (?:not )?in) ",
    "the argument \\({value}\\) for option {name} is invalid",
    "unrecognized argument (?:in|to) option {name}",
  ],
  missing_value: [
    "missing \\w+ after (?<name>'-[\\w-]+')",
    "(?<name>--[\\w-]+): \\d+ required \\S+ missing",
    "the required argument for option {name} is missing",
    "argument to (?:option )?{name} (?:is )?missing",
  ],
  missing: ["the option {name} is required but missing"],
});
