import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../issue.ts";

/** Rails, Laravel, Spring, ASP.NET and Gin; the APIs of GitHub, Google, Stripe, Notion and PostgREST. */
export const web: Dialect = wordings<Says>({
  unknown_key: [
    "received unknown parameters?: {rest}",
    "unknown name {name}",
    "(?:found )?unpermitted parameters?: :?{name}",
    "unknown attribute {name}",
    "{path} should be not present",
    "could not find the {name} column of",
  ],
  missing_key: [
    "{name} (?:wasn't supplied|is missing$|can't be blank)",
    '(?<rest>"\\w+"(?:, "\\w+")+) weren\'t supplied',
    "(?:can't|must not) be (?:blank|null|empty)",
    "missing_field$",
    "param is missing or the value is empty(?: or invalid)?: {name}",
    "{*}field validation for {name} failed on the 'required' tag",
    "required request parameter {name}",
  ],
  bad_value: ["the selected {path} is invalid", "is not included in the list"],
});
