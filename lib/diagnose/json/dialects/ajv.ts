import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../issue.ts";

/** Ajv, and so Fastify, Gemini CLI and pi; TypeBox. */
export const ajv: Dialect = wordings<Says>({
  unknown_key: [
    "(?:{path} )?(?:must|should) not have additional propert(?:y {name}|ies)",
    "unexpected property$",
  ],
  missing_key: [
    "(?:{path} )?(?:must|should) have required propert(?:y|ies) {name}",
    "expected required property",
  ],
  wrong_type: [
    "(?:{path} )?(?:must|should) be (?:an? |of type )?(?<type>string|number|integer|boolean|array|object|list)\\b(?! (?:between|from|greater|less|of at|in the))",
    "expected (?<type>string|number|integer|boolean|array|object)$",
  ],
  bad_value: [
    "(?:{path} )?(?:must|should) (?:be equal to|be [<>]|match|not have (?:more|fewer)|be multiple)",
    "expected (?:union value|\\w+ (?:length )?to (?:be|match))",
  ],
});
