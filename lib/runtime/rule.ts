import type { Json, JsonObject, Scalar } from "../calls/json.ts";
import type { Measure, Unit } from "./normalize/units.ts";

/** Narrows a rule. Each list holds alternatives, and a fact that is unknown matches none. */
export interface When {
  os?: string[];
  shell?: string[];
  project?: string[];
  /** `2.1` matches 2.1 and every 2.1.x. */
  toolVersion?: string[];
}

interface Scope {
  tool: string;
  /** The rule serves this command path and all beneath it; absent, the whole tool. */
  command?: string;
  when?: When;
  /** Leaves no note. */
  silent?: boolean;
  /** Recorded in the decision, but not applied. */
  observe?: boolean;
}

/**
 * In every rule `param` is a flag (`--state`), a positional argument (`#1` is the first after the
 * command) or a dotted JSON path (`files.*.path`), and `path` points inside a flag's JSON value.
 */
export interface AliasRule extends Scope {
  type: "alias";
  /** `command` names are whole paths (`issue comment`, an MCP tool's name); `tool` renames the program. */
  of: "param" | "command" | "tool";
  from: string;
  /** Further names that are read as `to`. */
  also?: string[];
  to: string;
  /** What `to` counts. The rule then takes only an amount or date that converts: `--duration 2h` → `--minutes 120`. */
  unit?: Unit;
  /** What a bare number given to `from` counts. */
  fromUnit?: Measure;
}

export interface NormalizeRule extends Scope {
  type: "normalize";
  param: string;
  path?: string;
  /** Keys match in any letter case. */
  values: Record<string, Scalar>;
  /** The value is a comma list, whose items are mapped one by one. */
  list?: boolean;
}

export interface CoerceRule extends Scope {
  type: "coerce";
  param: string;
  path?: string;
  to: "array" | "object" | "number" | "integer" | "boolean" | "string";
  /** Splits text into the array's items; absent, the text is one item. */
  separator?: string;
  /** What the number counts, into which an amount or date is turned, or out of which a date is written. */
  unit?: Unit;
  /** The one key of the object that the value is put into, or taken out of. */
  key?: string;
}

export interface IgnoreRule extends Scope {
  type: "ignore";
  param: string;
  /** The word after the flag is its value, and is dropped with it. */
  takesValue?: boolean;
}

export interface DefaultRule extends Scope {
  type: "default";
  param: string;
  /** `true` adds a flag that takes no value. */
  value: Json;
}

/** A template for JSON input; `name` is the operation, where the rule changes it. */
export interface InputTemplate {
  name?: string;
  input: JsonObject;
  /** A hole. In `from` it takes the other keys as one object; in `to`, that object's keys join the input. */
  rest?: string;
}

/**
 * For a command line, templates are shell-quoted words that follow the scope's command path:
 * `start {id}` → `update {id} --state started` under `issue`. Other arguments are kept.
 */
export interface ReshapeRule extends Scope {
  type: "reshape";
  from: string | InputTemplate;
  /** Further templates that are rewritten as `to`. */
  also?: (string | InputTemplate)[];
  to: string | InputTemplate;
  /** The flags of `to` go before the command, where a global option belongs. */
  beforeCommand?: boolean;
}

export interface QuoteRule extends Scope {
  type: "quote";
  /** The argument to quote; absent, any that holds one of `characters`. */
  param?: string;
  characters?: string;
}

/** Refuses calls that meet all of its conditions; with none, every call of the command. */
export interface RejectRule extends Scope {
  type: "reject";
  param?: string;
  path?: string;
  /** In any letter case, alone or in a comma list. */
  values?: string[];
  contains?: string;
  /** `contains` counts only where it opens an expansion: a backtick, but not one in single quotes. */
  expansion?: boolean;
  /** Refuses whatever the contract does not allow. */
  strict?: boolean;
  /** What to do instead. */
  message: string;
  choices?: string[];
}

export interface HintRule extends Scope {
  type: "hint";
  contains: string;
  /** Further texts that bring the same advice, such as another shell's wording. */
  also?: string[];
  advice: string;
}

export interface RetryRule extends Scope {
  type: "retry";
  contains: string;
  /** In all, the first included. */
  attempts?: number;
  delayMs?: number;
}

/** Drops fields from an MCP tool's JSON result, and says so. */
export interface TrimRule extends Scope {
  type: "trim";
  /** Dotted, with `*` for any index or key: `items.*.user.avatar_url`. */
  paths: string[];
}

export const MENDS = ["spelling", "types", "empties", "places"] as const;
export type MendKind = (typeof MENDS)[number];

/** Mends a call that a complete contract refuses, where exactly one reading makes it valid. */
export interface ForgiveRule extends Scope {
  type: "forgive";
  /** Absent, all four. */
  mend?: MendKind[];
}

/** One declarative decision. */
export type RuleBody =
  | AliasRule
  | NormalizeRule
  | CoerceRule
  | IgnoreRule
  | DefaultRule
  | ReshapeRule
  | QuoteRule
  | RejectRule
  | HintRule
  | RetryRule
  | ForgiveRule
  | TrimRule;

export type RuleType = RuleBody["type"];

export type Rule = RuleBody & { id: string; revision: number };

export const isStrict = (rule: RuleBody): boolean => rule.type === "reject" && rule.strict === true;

/** As a hint's `tool`: any shell line. No shell reads it as a program's name, so an older runtime never matches it. */
export const WHOLE_SHELL = "(shell)";
