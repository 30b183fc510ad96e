import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../issue.ts";

/** Sentences that hand-written checks use. */
export const common: Dialect = wordings<Says>({
  unknown_key: [
    "(?:unknown|unrecogni[sz]ed|unexpected|unsupported|invalid|extra) (?:query |input |request )?(?:field|param(?:eter)?|arg(?:ument)?|propert(?:y|ies)|key|option)(?:s|\\(s\\))?(?: supplied| provided)?:? (?!for |to |in |\\S+ (?:must|should) ){rest}",
  ],
  missing_key: [
    "missing (?:an? )?(?:required |mandatory )?(?:field|param(?:eter)?|arg(?:ument)?|property|key)(?:s|\\(s\\))?:? {rest}",
    "missing (?:required )?{name} (?:field|param|arg)",
    "required (?:field|parameter|argument|property) {name} (?:is |was )?(?:missing|not )",
  ],
  wrong_type: ["invalid type for (?:(?:parameter|argument|field) )?{path}"],
  bad_value: [
    "invalid value {value} for (?:(?:parameter|argument|field) )?{path}",
    "invalid value for (?:(?:parameter|argument|field) )?{path}",
    "(?:unknown|unsupported|invalid|unrecogni[sz]ed) (?<path>[a-z_]\\w*(?: [a-z]+)?)(?::| value:?)? {value}",
    "(?:invalid|unsupported) (?<path>\\w+(?: \\w+)?)(?:[.,]|$)",
    "{value} is not an? (?:valid|supported|allowed) (?<path>\\w+)",
  ],
});
