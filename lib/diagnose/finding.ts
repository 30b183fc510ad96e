import type { Invocation } from "../calls/invocation.ts";
import type { Json } from "../calls/json.ts";
import type { Kind } from "./mistake.ts";

/** A mistake as one call shows it, before its session adds the fix, the category and the cost. */
export interface Finding {
  kind: Kind;
  invocation: Invocation;
  token: string | null;
  error: string;
  param?: string;
  allowed?: string[];
  suggestion?: string;
  silent?: boolean;
  /** What the caller gave the parameter. */
  value?: Json;
  /** The type that was wanted, in the tool's own words. */
  expected?: string;
  /** The fingerprint's detail, where the token does not give it. */
  cause?: string;
  /** The command path, where the error shows it. */
  command?: string;
  /** The parameter's long spelling, so that `-s` and `--state` share a fingerprint. */
  longName?: string;
  /** For a stray key: the path that the validator missed instead. */
  wanted?: string;
}

/** Keeps the first of each: tools repeat themselves, in loops and on two streams. */
export function distinctFindings(findings: Finding[]): Finding[] {
  if (findings.length < 2) return findings;
  const seen = new Set<string>();
  return findings.filter(({ kind, invocation, token, param }) => {
    const key = JSON.stringify([kind, invocation.tool, token, param ?? ""]).replace(/\.\d+(?=[."])/g, ".*");
    return !seen.has(key) && seen.add(key);
  });
}
