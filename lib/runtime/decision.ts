import type { Json } from "../calls/json.ts";

export const LAYERS = ["parse", "normalize", "validate", "serialize", "execute"] as const;
export type Layer = (typeof LAYERS)[number];

export type Outcome = "pass" | "rewrite" | "reject";

/** `argv[0]` is the program; `expanding` lists the words whose value only a shell knows. */
export interface ArgvCall {
  argv: string[];
  expanding?: number[];
}

export interface ShellCall {
  line: string;
}

/** `tool` is `SERVER/NAME`. */
export interface JsonCall {
  tool: string;
  input: Json;
}

export type RuntimeCall = ArgvCall | ShellCall | JsonCall;

/** The call alone, without what a decision or a shell adds to it. */
export function bareCall(call: RuntimeCall): RuntimeCall {
  if ("argv" in call) return { argv: call.argv };
  return "line" in call ? { line: call.line } : { tool: call.tool, input: call.input };
}

/** The facts that a rule's `when` is matched against. */
export interface Environment {
  os?: string;
  shell?: string;
  project?: string;
  toolVersion?: string;
}

/** One thing that a layer did. */
export interface Step {
  layer: Layer;
  /** Null where no rule acted, as when the serialize layer builds the result. */
  rule: string | null;
  note: string;
  /** The rule is in observe mode: this is what it would have done. */
  observed?: boolean;
}

export interface Verdict {
  outcome: Outcome;
  /** What was assumed, less the silent rules. */
  notes: string[];
  /** Why the call is refused, and what to do. */
  message: string | null;
  steps: Step[];
  release: number;
}

/** The verdict, with the call as it should run. */
export type Decision<C extends RuntimeCall = RuntimeCall> = Verdict & C;
