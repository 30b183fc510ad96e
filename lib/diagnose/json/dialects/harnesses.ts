import { wordings } from "../../wording.ts";
import type { Dialect, Says } from "../issue.ts";

/** What agents' harnesses and MCP servers answer before a tool runs. */
export const harnesses: Dialect = wordings<Says>({
  unknown_tool: [
    "no such tool(?: available)?:? {name}",
    "(?:unknown|unsupported|invalid|unrecognized) (?:custom )?(?:tool|function|call)(?: call| name)?:? {name}",
    "(?:tool|function) {name} (?:is |was )?(?:not (?:found|defined|registered|available|recognized)|does not exist|doesn't exist)",
    "(?:tool|function) not found:? {name}",
    "model tried to call unavailable tool {name}",
    "{name} is not a valid tool",
    "name {name} is not defined",
    "no (?:tool|function) (?:named|found with name) {name}",
  ],
  unknown_key: ["an unexpected parameter {name} was provided"],
  missing_key: ["the required parameter {name} is missing"],
  wrong_type: ["the parameter {path} type is expected as {type}"],
  bad_value: [
    "(?:agent type|server|skill|subagent) {value} (?:is )?not (?:found|defined)",
    "unknown (?:skill|agent(?: type)?|slash command): {value}",
  ],
});
