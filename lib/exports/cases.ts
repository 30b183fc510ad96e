import * as z from "zod/mini";
import { canonicalJson, compareText, type Json, parseJson } from "../calls/json.ts";
import { isRedactedOrCut } from "../calls/placeholders.ts";
import { joinWords } from "../calls/quote.ts";
import { SanchoError } from "../errors.ts";
import type { MistakeEvidence } from "../rules/evidence.ts";
import type { Bundle } from "../runtime/bundle.ts";
import { decide } from "../runtime/decide.ts";
import { bareCall, type RuntimeCall } from "../runtime/decision.ts";
import { describeIssues } from "../runtime/schema.ts";
import type { Exported } from "./exported.ts";

const FORMAT = 1;
const NO_CASE = "There is no case to give: these rules rewrite or reject no logged mistake.";

const callSchema = z.union([
  z.object({ argv: z.array(z.string()).check(z.minLength(1)), expanding: z.optional(z.array(z.int())) }),
  z.object({ line: z.string() }),
  z.object({ tool: z.string(), input: z.custom<Json>((value) => value !== undefined) }),
]);
const caseSchema = z.object({
  pattern: z.optional(z.string()),
  call: callSchema,
  outcome: z.enum(["pass", "rewrite", "reject"]),
  /** The call as it should run, after a rewrite. */
  result: z.optional(callSchema),
});
const fileSchema = z.object({ format: z.literal(FORMAT), cases: z.array(caseSchema) });

type Case = z.infer<typeof caseSchema>;

export interface Verification {
  passed: number;
  failures: { call: string; expected: string; actual: string; message: string }[];
}

function callOf({ invocation, line, kind }: MistakeEvidence): RuntimeCall {
  if (!("argv" in invocation))
    return { tool: `${invocation.tool}/${invocation.name}`, input: invocation.input };
  // Quoting shows in the line only. Otherwise the rest of the line is no part of the case.
  if (kind === "escaping" && line !== null) return { line };
  const { argv, expanding } = invocation;
  return { argv: [invocation.tool, ...argv.slice(1)], ...(expanding.length > 0 && { expanding }) };
}

function decided(bundle: Bundle, call: RuntimeCall): Case {
  const decision = decide(bundle, call);
  return {
    call,
    outcome: decision.outcome,
    ...(decision.outcome === "rewrite" && { result: bareCall(decision) }),
  };
}

function showCall(call: RuntimeCall): string {
  if ("line" in call) return call.line;
  return "argv" in call ? joinWords(call.argv) : `${call.tool} ${canonicalJson(call.input)}`;
}

const showOutcome = ({ outcome, result }: Case): string =>
  result ? `${outcome} to ${showCall(result)}` : outcome;

/** A file of the observed mistakes that the bundle rewrites or rejects, each with that decision. */
export function regressionCases(mistakes: MistakeEvidence[], bundle: Bundle): Exported {
  const cases = new Map<string, Case>();
  for (const mistake of mistakes.toSorted((a, b) => compareText(a.pattern, b.pattern))) {
    const call = callOf(mistake);
    const key = canonicalJson(call);
    if (!cases.has(key) && !isRedactedOrCut(key))
      cases.set(key, { pattern: mistake.pattern, ...decided(bundle, call) });
  }
  const lines = [...cases]
    .filter(([, found]) => found.outcome !== "pass")
    .sort(([a], [b]) => compareText(a, b))
    .map(([, found]) => `\n    ${JSON.stringify(found)}`);
  const text = `{\n  "format": ${FORMAT},\n  "cases": [${lines.join(",")}\n  ]\n}\n`;
  return { text, notes: lines.length > 0 ? [] : [NO_CASE] };
}

/** Decides every case again. A rejection's wording may change freely. */
export function verifyCases(bundle: Bundle, text: string): Verification {
  const value = parseJson(text);
  if (value === undefined) throw new SanchoError("invalid", "The cases file is not valid JSON.");
  const file = fileSchema.safeParse(value);
  if (!file.success) {
    throw new SanchoError(
      "invalid",
      `This is not a cases file of format ${FORMAT}: ${describeIssues(file.error)}.`,
    );
  }
  const failures = file.data.cases.flatMap((wanted) => {
    const got = decided(bundle, wanted.call);
    const sameResult =
      !wanted.result || (got.result && canonicalJson(got.result) === canonicalJson(bareCall(wanted.result)));
    if (got.outcome === wanted.outcome && sameResult) return [];
    const [call, expected, actual] = [showCall(wanted.call), showOutcome(wanted), showOutcome(got)];
    return [{ call, expected, actual, message: `${call}: expected ${expected}, but got ${actual}.` }];
  });
  return { passed: file.data.cases.length - failures.length, failures };
}
