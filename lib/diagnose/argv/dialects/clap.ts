import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** Rust: clap from version 2 on, lexopt, bpaf, argh, cargo and ripgrep. */
export const clap: Dialect = wordings<Says>({
  stray: [
    "unexpected argument {name}",
    "found argument {name} which wasn't expected",
    "{name} is not expected in this context",
    "no such (?:flag|argument): {name}",
  ],
  unknown_command: [
    "the subcommand {name} wasn't recognized",
    "no such (?:subcommand|command or positional):? {name}",
  ],
  missing_value: [
    "a value is required for {name}",
    "the argument {name} requires a value",
    "missing (?:value|argument) for (?:flag|option):? {name}",
    "no value provided for option {name}",
  ],
  bad_value: [
    "invalid value {value} for (?:flag |option |argument )?{name}",
    "{value} isn't a valid value for {name}",
    "error parsing (?:flag|option) {name}",
    "unrecognized file type: {value}",
    "couldn't parse {value}",
  ],
  conflict: [
    "the argument {name} cannot be used (?:with|multiple times)",
    "unexpected value {value} for {name}",
  ],
  missing: [
    "the following required arguments were not provided:",
    "required (?:options|positional arguments) not provided:",
  ],
});
