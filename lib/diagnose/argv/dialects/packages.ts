import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** npm, pnpm, yarn, bun, deno, make, just and their scripts. */
export const packages: Dialect = wordings<Says>({
  unknown_command: [
    "\\*\\*\\* no rule to make target '(?<name>[\\w:-]+)'\\.",
    "missing script: {name}",
    "script not found {name}",
    "couldn't find a script named {name}",
    "task not found: {name}",
    "task {name} (?:does not exist|not found)",
    "justfile does not contain recipes? {name}",
    "no task {name} found",
    "none of the selected packages has a {name} script",
    "don't know how to build task {name}",
  ],
  bad_value: ["invalid config (?<name>[\\w-]+)={value} set in command line"],
  unknown_flag: ["unknown cli config {name}"],
});
