import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** curl, wget and jq. */
export const curl: Dialect = wordings<Says>({
  missing_value: ["option {name}: requires parameter", "(?<name>--[\\w-]+) takes (?:one|two|a) parameters?"],
  wrong_type: ["option {name}: expected a (?:proper|positive) numerical"],
  bad_value: [
    "option {name}: (?:is badly used|unknown|blank argument)",
    "(?<name>--[\\w-]+): invalid (?:\\w+ ){1,2}{value}",
  ],
});
