import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** The TypeScript compiler, eslint and other compilers. */
export const tsc: Dialect = wordings<Says>({
  unknown_flag: [
    "unknown (?:compiler|build) option {name}",
    "unrecogni[sz]ed command[- ]line (?:option|argument) {name}",
  ],
  bad_value: [
    "argument for {name} option must be",
    "option {name}: {value} not one of",
    "invalid value for option {name} - expected type {type} received value: {value}",
  ],
  missing_value: [
    "(?:compiler|build) option {name} expects an argument",
    "value for {name} of type \\S+ required",
  ],
});
