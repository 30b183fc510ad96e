import type { Invocation } from "../calls/invocation.ts";
import type { Mistake } from "../diagnose/mistake.ts";
import type { Contract } from "../runtime/contract.ts";
import type { RuleBody } from "../runtime/rule.ts";
import { shows } from "../runtime/sources.ts";
import type { Assessment } from "./assessment.ts";
import type { Results } from "./trim/results.ts";

export interface MistakeEvidence extends Omit<Mistake, "chain"> {
  pattern: string;
  session: string;
  /** The call's key. */
  call: string;
  /** The shell line as written, which quote rules need; null for JSON input. */
  line: string | null;
  /** `error` is the tool's own text. Otherwise the words are Sancho's: no hint can wait for them, and pages say so. */
  printed?: boolean;
  /** The rule whose rewrite wrote what the tool refused. */
  causedBy?: string | null;
  /** The further mistakes of its outline that it stands for, and in how many sessions the outline was seen. */
  others?: { count: number; retries: number; tokens: number; sessions: number };
}

/** Whether every line of `error` stands in `output`, bar the mark of a cut. */
export const isPrinted = (error: string, output: string): boolean =>
  error.split(/[\n…]/).every((line) => shows(output, line.trim()));

/** A distinct invocation that worked, and how often. */
export interface WorkingCall {
  invocation: Invocation;
  line: string | null;
  count: number;
  /** The key of one call that holds it. */
  call: string;
  sessions?: string[];
}

/** All that is known of one tool. Every invocation in it bears the tool's own name. */
export interface ToolEvidence {
  tool: string;
  contract: Contract | null;
  mistakes: MistakeEvidence[];
  working: WorkingCall[];
  results?: Results[];
}

export type { Assessment, Backtest, BacktestExample, Problem, Trimming } from "./assessment.ts";

/** How many of a pattern's mistakes a rule is to be thanked for. More than half of them cover the pattern. */
export interface Credit {
  pattern: string;
  mistakes: number;
}

export interface Proposal {
  /** The same for the same idea, whatever evidence is added, so that a declined proposal stays declined. */
  key: string;
  rule: RuleBody;
  patterns: string[];
  credits: Credit[];
  assessment: Assessment;
}
