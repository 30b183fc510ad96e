import type { Adapter } from "@/lib/runtime/record.ts";
import type { RuleType } from "@/lib/runtime/rule.ts";

export const TYPE_WORDS: Record<RuleType, { label: string; meaning: string; example: string }> = {
  alias: {
    label: "Alias",
    meaning: "Accept another name for a flag, parameter, command or tool.",
    example: "--status → --state",
  },
  normalize: {
    label: "Normalize",
    meaning: "Map the values that callers write to those that the tool takes.",
    example: "Done → completed",
  },
  coerce: {
    label: "Coerce",
    meaning: "Turn a value into the type that the tool expects.",
    example: '"bug" → ["bug"]',
  },
  ignore: {
    label: "Ignore",
    meaning: "Drop a flag or parameter that means nothing to this tool.",
    example: "drop --no-pager",
  },
  default: { label: "Default", meaning: "Add what callers always forget.", example: "add --team ENG" },
  reshape: {
    label: "Reshape",
    meaning: "Rewrite one shape of call as another, by a template with holes.",
    example: "--json → --output json",
  },
  quote: {
    label: "Quote",
    meaning: "Quote an argument before the shell can garble it.",
    example: "a?b=c → 'a?b=c'",
  },
  reject: {
    label: "Reject",
    meaning: "Refuse the call, and say what to do instead.",
    example: "refuse --sort priority",
  },
  hint: {
    label: "Hint",
    meaning: "Add advice to the output of a call that failed.",
    example: 'on "not found", advise',
  },
  trim: {
    label: "Trim",
    meaning: "Drop named fields from an MCP tool's JSON result, and say so.",
    example: "drop items.*.avatar_url",
  },
  forgive: {
    label: "Forgive",
    meaning: "Mend any call that the contract refuses, where exactly one reading makes it valid.",
    example: "--temp → --temperature",
  },
  retry: {
    label: "Retry",
    meaning: "Try again with backoff, for commands marked safe to repeat on the tool's page.",
    example: 'on "rate limit", retry',
  },
};

export const RULE_TYPES = Object.keys(TYPE_WORDS) as RuleType[];

export const ADAPTER_LABELS: Record<Adapter, string> = {
  wrapper: "CLI wrapper",
  proxy: "Proxy",
  hook: "Agent hook",
  library: "Library",
};
