import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../complaint.ts";

/** Go: cobra and pflag, and so gh, docker, kubectl and helm. */
export const cobra: Dialect = wordings<Says>({
  unknown_flag: ["unknown shorthand flag: {name}", "bad flag syntax: {name}"],
  unknown_command: ["unknown command: (?<rest>[\\w.-]+(?: [\\w:.-]+)+)$", "unknown help topic {name}"],
  missing_value: ["flag needs an argument: {name}"],
  bad_value: [
    "invalid argument {value} for {name}",
    "unknown json field: {value}",
    "unable to match a printer suitable for the output format {value}",
    "the server doesn't have a resource type {value}",
  ],
  surplus: [
    "accepts (?:at most |between \\d+ and )?{count} arg\\(s\\), received",
    "{*}accepts (?:no|at most {count}) arguments?",
    "{*}(?:requires exactly|accepts) {count} arguments?",
  ],
  missing_flag: [
    "required flags?(?:\\(s\\))? (?<rest>.+) not set",
    "must (?:provide|specify) (?<rest>`?--.+?)(?: when .*)?$",
    "at least one of the flags in the group \\[(?<name>\\S+)",
  ],
  missing: ["exactly one {name} is required", "{*}requires at least {count} arg"],
  conflict: ["if any flags in the group \\[(?<name>[\\w-]+)", "specify only one of {name}"],
});
