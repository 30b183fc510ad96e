import { stringify } from "yaml";
import { canonicalJson } from "@/lib/calls/json.ts";
import type { RuleBody } from "@/lib/runtime/rule.ts";

/** With its fields in one order, so that two revisions differ only where they differ. */
export function ruleYaml({ type, tool, command, ...fields }: RuleBody): string {
  return stringify({ type, tool, command, ...JSON.parse(canonicalJson(fields)) }, { lineWidth: 0 }).trimEnd();
}
