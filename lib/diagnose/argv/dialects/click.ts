import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** click, typer, fire and docopt. */
export const click: Dialect = wordings<Says>({
  unknown_command: ["no such command:? {name}", "(?:cannot find key|could not find function): {name}"],
  surplus: ["got unexpected extra arguments?(?:\\(s\\))? \\((?<rest>.+)\\)"],
  stray: ["could not consume arg(?:ument)?s?: {name}"],
  bad_value: ["invalid value for (?<name>'[^':]+' / '[^:]+'): {value}", "invalid value for {name}: {value}"],
  missing_value: [
    "option {name} requires (?:an?|\\d+) (?:argument|value|parameter)",
    "{name} requires (?:an? )?(?:argument|value|parameter)",
  ],
  conflict: ["option {name} does not take a value", "{name} must not have an argument"],
  missing: [
    "missing (?:option|argument|parameter) (?<name>'[^']+' / '[^']+')",
    "missing (?:option|argument|parameter) (?=['\"]){name}",
    "the function received no value for the required argument: {name}",
  ],
});
