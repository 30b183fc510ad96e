import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../issue.ts";

/** pydantic 1 and 2, and so FastAPI and FastMCP; marshmallow and Django REST framework. */
export const pydantic: Dialect = wordings<Says>({
  unknown_key: [
    "extra (?:inputs are|fields) not permitted",
    "unexpected keyword argument(?: \\[|$)",
    "unknown field\\.?$",
  ],
  missing_key: [
    "field required",
    "missing required (?:keyword only )?argument(?: \\[|$)",
    "missing data for required field",
    "this field is required",
  ],
  wrong_type: [
    "input should be (?:a valid|an instance of|an?) (?<type>str\\w*|int\\w*|number|bool\\w*|list|array|dict\\w*|object|tuple|set)",
    "(?:value is )?not a valid (?<type>str\\w*|int\\w*|number|float|bool\\w*|list|dict|mapping)",
    "(?<type>str) type expected",
    "a valid (?<type>integer|number) is required",
    "expected a (?<type>list) of items",
  ],
  bad_value: [
    "(?:input|string|list|value) should ",
    "value is not a valid",
    "unexpected value; permitted",
    "ensure this value",
    "value error, ",
    "must be (?:one of|greater|less|between|at (?:least|most))",
    "{value} is not a valid choice",
  ],
});
