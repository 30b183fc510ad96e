import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** esbuild, webpack, prettier, and the small parsers arg, meow and sade. */
export const bundlers: Dialect = wordings<Says>({
  unknown_flag: [
    "invalid (?:build|transform) flag: {name}",
    "ignored unknown option {name}",
    "unknown or unexpected option: {name}",
    "unknown flags?$",
  ],
  unknown_command: ["unknown command or entry {name}"],
  bad_value: [
    'invalid value {value} in "(?<name>--[\\w-]+)',
    "invalid value {value} for the {name} option",
    "invalid (?<name>--[\\w-]+) value",
    "flag {name} (?:value )?must be",
  ],
  missing_value: ["option requires argument: {name}"],
});
