import type { Call } from "../../calls/call.ts";
import { type Invocation, invocationsOf } from "../../calls/invocation.ts";
import type { HandledCall } from "../../diagnose/session.ts";
import { perObject } from "../../memo.ts";
import type { Bundle } from "../../runtime/bundle.ts";
import { decide } from "../../runtime/decide.ts";
import type { Environment, Step } from "../../runtime/decision.ts";
import { isStrict } from "../../runtime/rule.ts";
import { findTool, rulebookOf } from "../../runtime/rulebook.ts";
import { findViolations } from "../../runtime/violations.ts";
import { asRuntimeCall, environmentOf, withWords } from "./own-call.ts";

/** What a runtime refused, and why. */
export interface Refusal {
  /** Of a line's several programs, the one that the rule is for. */
  invocation: Invocation | undefined;
  /** Set where strictness refused it: the call as the other rules left it, which no rule speaks to. */
  strict?: HandledCall;
}

// A bundle is indexed on first use, so each has one lenient twin.
const lenient = perObject(
  (bundle: Bundle): Bundle => ({ ...bundle, rules: bundle.rules.filter((rule) => !isStrict(rule)) }),
);

function strictly(call: Call, bundle: Bundle, environment: Environment): Refusal | null {
  // What the other rules mend is no part of the mistake.
  const decision = decide(lenient(bundle), asRuntimeCall(call), environment);
  if (decision.outcome === "reject") return null;
  const mended = decision.outcome === "rewrite" ? withWords(call, decision) : call;
  for (const [at, invocation] of invocationsOf(mended).entries()) {
    const isLine = "argv" in invocation;
    if (isLine && decide(bundle, invocation, environment).outcome !== "reject") continue;
    const contract = findTool(rulebookOf(bundle), invocation.tool, environment)?.contract;
    const violations = contract ? findViolations(invocation, contract) : [];
    if (isLine && violations.length === 0) continue;
    const refused = contract && { at, contract, violations };
    return { invocation, strict: { ...mended, status: "failed", output: "", refused } };
  }
  return null;
}

export function refusalOf(call: Call, steps: Step[], bundle: Bundle): Refusal {
  const environment = environmentOf(call);
  const acted = steps.filter(({ observed }) => !observed);
  // A hook that cannot rewrite refuses instead, with no step of the validate layer.
  const step = acted.find(({ layer }) => layer === "validate") ?? acted.findLast(({ rule }) => rule);
  const rule = bundle.rules.find(({ id }) => id === step?.rule);
  // The GraphQL adapter can be strict with no rule.
  const strict = (rule ? isStrict(rule) : step?.rule === null) && strictly(call, bundle, environment);
  if (strict) return strict;
  const book = rulebookOf(bundle);
  const ruled = rule && book.tools.get(rule.tool);
  const own = invocationsOf(call).filter(({ tool }) => ruled && findTool(book, tool, environment) === ruled);
  const meetsRule = (invocation: Invocation): boolean =>
    "argv" in invocation &&
    decide(bundle, invocation, environment).steps.some((each) => each.rule === rule?.id);
  return { invocation: own.find(meetsRule) ?? own[0] };
}
