import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../issue.ts";

/** joi, yup, class-validator, Effect Schema and superstruct. */
export const joi: Dialect = wordings<Says>({
  unknown_key: [
    "{name} is not allowed$",
    "property {name} should not exist",
    "{*}has unspecified keys: {rest}",
    "is unexpected",
    "unexpected key$",
  ],
  missing_key: [
    "(?:the )?(?:(?:parameter|argument|field|property) )?{name} (?:(?:parameter|argument|field|property) )?(?:is required|must be provided|should not be empty)(?! (?:to|for|before|by)\\b)",
    "is missing$",
    "missing key$",
  ],
  wrong_type: [
    "{path} must be a `(?<type>\\w+)` type",
    "expected (?:an? )?(?<type>string|number|integer|boolean|array|object|ReadonlyArray)\\S*(?: \\| \\w+)?,? (?:but )?(?:actual|got|received)",
  ],
  bad_value: [
    "(?:(?:parameter|argument|field) )?{path} (?:must|should) (?:be(?! of \\w+ type)|not be|contain)\\b",
    'expected "{*}(?:actual|got) {value}',
  ],
});
