import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** getopt and the core utilities: GNU, BSD, macOS and busybox. */
export const gnu: Dialect = wordings<Says>({
  unknown_flag: [
    "(?:invalid|illegal|unknown|unrecogni[sz]ed) option -- {name}",
    "unknown (?:predicate|primary or operator) {name}",
    "{name}: (?:unknown (?:primary or operator|option)|invalid option|bad option)",
    "option {name} is ambiguous",
    "unrecognized: (?<name>-\\S+)",
    "option {name}:? is (?:unknown|not supported)",
    "(?:invalid|unknown) (?:command line )?option (?<name>-\\S+)",
  ],
  missing_value: [
    "option requires an argument(?: --|:) {name}",
    "missing argument to {name}",
    "{name}: (?:requires additional arguments|option requires an argument)",
  ],
  wrong_type: [
    "{value}: invalid (?:context length|number|integer|numeric)",
    "invalid (?:number|count|integer|(?:line|byte) count|time interval|maximum depth|line width|field value|tab size){*}:? (?=['\"]){value}",
    "illegal (?:line count|byte count|offset) -- {value}",
    "expected a {*}integer argument to {name}, but got {value}",
    "{name}: {value}: illegal numeric value",
  ],
  bad_value: [
    "{value}: invalid option name",
    "bad (?:port|escape character|\\w+ specification) {value}",
    "(?:invalid|ambiguous) argument {value} (?:for|to) {name}",
    "(?:must separate multiple arguments|unknown argument) to {name}",
    "arguments to {name} should",
    "{name}: {value}: unknown type",
    "invalid (?:date|mode|suffix in \\S+ argument|signal):? {value}",
    "{value}: invalid signal",
  ],
  surplus: ["extra operand {name}", "paths must precede expression: {name}"],
  missing: ["missing (?<name>(?:[a-z]+ ){0,2}operand)"],
  conflict: ["option {name} doesn't allow an argument"],
});
