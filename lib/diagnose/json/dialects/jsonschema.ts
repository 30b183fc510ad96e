import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../issue.ts";

/** Python's jsonschema, Go's validators and GitHub's REST API. */
export const jsonschema: Dialect = wordings<Says>({
  unknown_key: [
    "(?:additional|unevaluated) properties are not allowed \\({rest}",
    "additional propert(?:y|ies) (?<rest>.+?) (?:is )?not allowed",
    "unexpected additional properties {rest}",
    "{name} is not a permitted key",
  ],
  missing_key: ["{name} is a required (?:property|field)", "missing propert(?:y|ies):? {rest}"],
  wrong_type: [
    "(?<value>.{1,400}?) is not of type {type}",
    "for {path}, {value} is not an? (?<type>number|integer|string|array|boolean|object)",
    "invalid type\\. expected: {type}",
    "got \\w+, want {type}",
  ],
  bad_value: [
    "for {path}, {value} is not a member",
    "{value} is (?:not one of|(?:greater|less) than|too (?:long|short)|not a multiple|not valid under)",
    "{value} (?:does not match|should be non-empty)",
  ],
});
