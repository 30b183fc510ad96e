import type { Kind } from "../diagnose/mistake.ts";
import type { Layer } from "../runtime/decision.ts";
import type { RuleBody, RuleType } from "../runtime/rule.ts";

const BY_RULE: Record<RuleType, Layer> = {
  alias: "parse",
  ignore: "parse",
  reshape: "parse",
  forgive: "parse",
  normalize: "normalize",
  coerce: "normalize",
  default: "normalize",
  reject: "validate",
  quote: "serialize",
  hint: "execute",
  retry: "execute",
  trim: "execute",
};

const BY_KIND: Record<Kind, Layer> = {
  unknown_flag: "parse",
  unknown_param: "parse",
  unknown_command: "parse",
  unknown_tool: "parse",
  unexpected_argument: "parse",
  invalid_value: "normalize",
  wrong_type: "normalize",
  missing_required: "validate",
  escaping: "serialize",
  other: "execute",
};

/** The layer that should have caught a mistake: that of the rule which answers it, where there is one. */
export function layerFor(kind: Kind, rule?: RuleBody): Layer {
  return rule ? BY_RULE[rule.type] : BY_KIND[kind];
}

export const ruleTypesOf = (layer: Layer): string[] =>
  Object.entries(BY_RULE).flatMap(([type, own]) => (own === layer ? type : []));
