import type { CallStatus } from "../calls/call.ts";
import type { Outcome, RuntimeCall, Step } from "./decision.ts";

export const ADAPTERS = ["library", "wrapper", "proxy", "hook"] as const;
export type Adapter = (typeof ADAPTERS)[number];

/** A decision as it is spooled and sent to the dashboard, redacted. */
export interface DecisionRecord {
  id: string;
  /** ISO 8601. */
  time: string;
  catalog: string;
  release: number;
  adapter: Adapter;
  /** Tells runtimes apart: the host's name, unless the user sets one. */
  runtime: string;
  /** The harness's session and call id, where the adapter sees them. */
  session?: string;
  callId?: string;
  harness?: string;
  project?: string;
  /** As the caller wrote it. */
  call: RuntimeCall;
  /** As it ran, when rewritten. */
  rewritten?: RuntimeCall;
  outcome: Outcome;
  steps: Step[];
  message?: string;
  /** `output` is the end of a failed call's error text, and `size` the characters of an MCP result. A hook sees neither. */
  result?: { status: CallStatus; exitCode?: number; output?: string; size?: number; durationMs?: number };
}

/** Closes each note and rejection, so that a transcript of the call can be joined to its decision. */
export const decisionTag = (release: number, id: string): string => `[release ${release}, decision ${id}]`;

export function findDecisionTag(text: string): { release: number; decision: string } | null {
  if (!text.includes("[release ")) return null;
  const found = /\[release (\d{1,9}), decision ([\w-]{6,40})\]/.exec(text);
  return found?.[2] ? { release: Number(found[1]), decision: found[2] } : null;
}
