import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../issue.ts";

/** Decoders and calls with no schema: serde, Go's encoding/json, Jackson and Python's keyword arguments. */
export const native: Dialect = wordings<Says>({
  unknown_key: ["{*}got an unexpected keyword argument {name}", "unrecognized field {name}"],
  missing_key: ["\\S+\\(\\) missing \\d+ required {*}arguments?: {rest}"],
  duplicate_key: ["duplicate (?:field|key) {name}"],
  wrong_type: [
    "cannot unmarshal \\w+ into Go struct field \\w*\\.{path} of type {type}",
    "invalid type: (?:\\w+ ){1,2}?{value}, expected (?:an? )?{type}",
    "invalid type: (?<value>null|sequence|map), expected (?:an? )?{type}",
    "(?:parameter|argument) {path} (?:could not be coerced to|is not of type) {type}",
    "(?:invalid literal for|could not convert string to) (?<type>int|float){*}: {value}",
  ],
  bad_value: ["unknown variant {value}", "invalid value: \\w+ {value}"],
});
