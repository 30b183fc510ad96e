import type { Bundle } from "../../runtime/bundle.ts";
import type { Decision, Environment, ShellCall } from "../../runtime/decision.ts";
import { decideLine } from "../../runtime/line.ts";

/** Where PowerShell ends a word or a string elsewhere than a POSIX shell: its escapes, here-strings and comments. */
const OWN_SYNTAX = /`|@['"]|--%|<#|\S(?:''|"")|\\(?:['"\s;|&$]|$)|[‘’“”]/;

/** What PowerShell reads in its own way: a path's backslash, a splat, `-a.b`, and quotes, which 5.1 drops. */
const DELICATE = [/\\/g, /\s@/g, /\s-\w+\./g, /"/g];

export const readsAsPosix = (line: string): boolean => !OWN_SYNTAX.test(line);

/** Corrected words are written for a POSIX shell, so a rewrite stands only if PowerShell reads them alike. */
export function decidePowerShell<C extends ShellCall>(
  bundle: Bundle,
  call: C,
  environment: Environment,
): Decision<C> {
  const decision = decideLine(bundle, call, environment);
  const kept = (mark: RegExp): boolean => decision.line.match(mark)?.length === call.line.match(mark)?.length;
  if (decision.outcome !== "rewrite" || (readsAsPosix(decision.line) && DELICATE.every(kept)))
    return decision;
  const note = "The corrected words cannot be written safely in PowerShell, so they are left as they are.";
  return {
    ...decision,
    ...call,
    outcome: "pass",
    notes: [],
    steps: [{ layer: "serialize", rule: null, note }],
  };
}
