import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../issue.ts";

/** zod 3 and 4, as the MCP SDK prints them, and valibot. */
export const zod: Dialect = wordings<Says>({
  unknown_key: [
    "unrecognized key(?:s|\\(s\\))?(?: in object)?: {rest}",
    "invalid key: expected never but received {name}",
  ],
  missing_key: [
    "required$",
    "(?:invalid (?:input|type): )?expected \\w+(?:,| but) received undefined",
    "invalid key: expected {name} but received undefined",
  ],
  bad_value: [
    'invalid (?:type|value): expected [("<>]{*} but received {value}',
    "invalid (?:enum|literal|discriminator) value",
    "invalid option: expected",
    "invalid input: expected [\"']",
    'invalid type: expected \\(?"',
    "too (?:big|small): ",
    "(?:number|string|array) must (?:be|contain) ",
    "invalid (?:uuid|url|email|date|datetime|iso|string|length|value: expected)\\b",
    "invalid(?: input)?$",
  ],
  wrong_type: [
    "invalid type: expected (?<type>\\w+) but received {value}",
    "(?:invalid input: )?expected (?<type>\\w+)(?:,| but) received",
  ],
});
