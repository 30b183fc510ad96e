import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../issue.ts";

/** msgspec, voluptuous, Cerberus, fastjsonschema, botocore, ArkType and superstruct. */
export const structs: Dialect = wordings<Says>({
  unknown_key: [
    "object contains unknown field {name}",
    "extra keys not allowed",
    "{path} must not contain \\{(?<rest>.+)\\} properties",
    "{name} must be removed",
    "unknown parameter in \\S+: {name}",
    "expected a value of type `never`",
  ],
  missing_key: [
    "object missing required field {name}",
    "required (?:key not provided|field$)",
    "{path} must contain \\[(?<rest>.+)\\] properties",
    "missing required parameter in \\S+: {name}",
    "{name} must be {*}\\(was missing\\)",
    "expected {*}but received: undefined",
  ],
  wrong_type: [
    "expected `(?<type>[^`]+)`, got `",
    "expected {type} for dictionary value",
    "must be of {type} type",
    "expected an? (?<type>string|number|integer|boolean|array|object)(?: value)?, but received: {value}",
  ],
  bad_value: [
    "unallowed value {value}",
    "value must be ",
    "(?:max|min) value is",
    "expected `\\w+` [<>]",
    "expected one of {*}but received: {value}",
  ],
});
