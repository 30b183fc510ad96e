import type { Invocation } from "../calls/invocation.ts";

export const KINDS = [
  "unknown_flag",
  "unknown_param",
  "unknown_command",
  "unknown_tool",
  "invalid_value",
  "wrong_type",
  "missing_required",
  "unexpected_argument",
  "escaping",
  "other",
] as const;
export type Kind = (typeof KINDS)[number];

export const CATEGORIES = ["invented", "naming", "format", "escaping", "impossible"] as const;
export type Category = (typeof CATEGORIES)[number];

export interface Fingerprint {
  tool: string;
  /** The command path that was valid up to the mistake; for JSON input, the operation's name. */
  command: string;
  kind: Kind;
  /** With `*` for each index; "" where there is none. */
  param: string;
  /** What tells mistakes apart: the wrong name, the mappable word, the type received. Never free text. */
  detail: string;
}

export interface Fix {
  /** The key of the call that cleared the mistake. */
  call: string;
  invocation: Invocation;
  /** What the fix wrote in place of the wrong token, where one thing answers to it. */
  replacement: string | null;
}

export interface Cost {
  retries: number;
  /** Calls that a right first try would have spared: its own and its detours, never the fix. */
  wasted: number;
  tokens: number;
  durationMs: number;
  /** The log lacked token counts or times, so they come from text sizes. */
  estimated: boolean;
}

export interface Mistake {
  kind: Kind;
  token: string | null;
  param: string | null;
  allowed: string[] | null;
  suggestion: string | null;
  /** The type that the error or the contract asks for, in its own words. */
  expected?: string;
  /** The invocation at fault. */
  invocation: Invocation;
  fingerprint: Fingerprint;
  category: Category;
  /** The lines of output that show it; for a silent mistake, what the contract says. */
  error: string;
  /** The tool reported nothing, and only the contract shows the mistake. */
  silent: boolean;
  /** Keys of the later calls spent on it, in order, up to and including the fix. */
  chain: string[];
  fix: Fix | null;
  /** This mistake's share: summed over a session, no retry or token is counted twice. */
  cost: Cost;
}

/** A failure that is no mistake. Equal signatures form a group, which an architect can promote. */
export interface OrdinaryFailure {
  tool: string;
  /** The telling line of the output, with paths, numbers and ids masked. */
  signature: string;
  error: string;
}

export interface Diagnosis {
  /** The call's key. */
  call: string;
  invocations: Invocation[];
  /** The invocation that the call is about: the one at fault, else the first that is not plumbing. */
  main: Invocation;
  /** The command path of `main`. */
  command: string;
  mistakes: Mistake[];
  failure: OrdinaryFailure | null;
}
