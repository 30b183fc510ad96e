import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** java, Maven, Gradle, commons-cli and picocli. */
export const jvm: Dialect = wordings<Says>({
  unknown_command: ["unknown lifecycle phase {name}"],
  missing_value: [
    "missing argument for option: {name}",
    "(?<name>-[\\w-]+) requires (?:\\w+ ){1,3}(?:specification|to be specified|id|name)",
    "missing required parameter for option {name}",
    "expected parameter for option {name}",
    "no argument was provided for command-line option {name}",
  ],
  bad_value: [
    "invalid value for (?:option|positional parameter at index \\S+) {name}: {value}",
    "invalid (?:maximum|initial) heap size: (?<name>-Xm[xs])(?<value>\\S*)",
  ],
  stray: ["unmatched arguments? (?:at|from) index \\d+: {rest}"],
});
