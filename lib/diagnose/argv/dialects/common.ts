import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** Sentences that many parsers share, and that hand-written ones borrow. */
export const common: Dialect = wordings<Says>({
  unknown_flag: [
    "(?:unknown|unrecognized|unrecognised|invalid|illegal|incorrect|bad|unsupported|unexpected) (?:command[- ]line |global |cli )?(?:option|flag|switch|parameter)(?:s|\\(s\\))?(?: passed| provided)?:? {rest}",
    "(?:option |flag )?(?<name>--?[\\w-]+) (?:is )?not (?:recogni[sz]ed|supported)",
  ],
  unknown_command: [
    "(?:unknown|unrecognized|unrecognised|invalid|unsupported) (?:sub-?)?(?:command|operation|action|verb)s?:? {name}",
  ],
  missing_flag: [
    "missing required (?:option|flag)(?:s|\\(s\\))?(?::? {rest}|:?$)",
    "(?:the )?(?:option |flag )?(?<name>['\"`]?--[\\w-]+['\"`]?) (?:flag |option )?(?:is )?required",
  ],
  missing: ["missing required (?:positional )?(?:argument|parameter|arg)(?:s|\\(s\\))?:? {rest}"],
  surplus: [
    "too many {*}arguments{*}(?:first is|encountered|starting with) {name}",
    "too many (?:positional |command[- ]line )?arguments",
  ],
});
