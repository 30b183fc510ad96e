import type { Router } from "../calls/router.ts";
import type { Contract } from "./contract.ts";
import type { Rule } from "./rule.ts";

export const BUNDLE_FORMAT = 1;

export interface ToolName {
  name: string;
  /** The name means this tool in that project only. */
  project?: string;
}

export interface BundleTool {
  /** What rules call the tool. */
  name: string;
  /** Other names that it goes by. */
  names?: ToolName[];
  contract?: Contract;
  /** What the contract refuses and the tool is known to take. `forgive` leaves it alone. */
  accepted?: string[];
}

export interface SkippedRule {
  /** Its id, or its place in the file where it has none. */
  id: string;
  reason: string;
}

/** A release as a file. It holds no time and no evidence, so the same rules give the same bytes. */
export interface Bundle {
  format: number;
  catalog: string;
  release: number;
  tools: BundleTool[];
  rules: Rule[];
  /** Rules act on the call inside a call that has one of these shapes. */
  routers?: Router[];
  /** Ed25519, in base64, over the canonical JSON of the bundle without this field. */
  signature?: { key: string; value: string };
  /** The rules that `readBundle` did not understand and left out. Never part of the file. */
  skipped?: SkippedRule[];
}
