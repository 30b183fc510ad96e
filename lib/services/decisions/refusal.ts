import type { Call } from "../../calls/call.ts";
import { type Invocation, invocationsOf } from "../../calls/invocation.ts";
import type { Bundle } from "../../runtime/bundle.ts";
import { decide } from "../../runtime/decide.ts";
import type { Environment, Step } from "../../runtime/decision.ts";
import { isStrict } from "../../runtime/rule.ts";
import { findTool, rulebookOf } from "../../runtime/rulebook.ts";
import { findViolations, type Violation } from "../../runtime/violations.ts";
import { asRuntimeCall, environmentOf, withWords } from "./own-call.ts";

/** What a runtime refused, and why. */
export interface Refusal {
  /** Of a line's several programs, the one that the rule is for. */
  invocation: Invocation | undefined;
  /** Set where strictness refused it, so that no rule speaks to the mistake itself. */
  strict?: {
    /** The call as the tool would have failed it, had the other rules let it through. */
    call: Call;
    violations: Violation[];
  };
}

// A bundle is indexed on first use, so each has one lenient twin.
const lenientTwins = new WeakMap<Bundle, Bundle>();

function lenient(bundle: Bundle): Bundle {
  const twin = lenientTwins.get(bundle) ?? {
    ...bundle,
    rules: bundle.rules.filter((rule) => !isStrict(rule)),
  };
  lenientTwins.set(bundle, twin);
  return twin;
}

/**
 * A violation as a common parser would put it. Diagnosis then gives it the fingerprint, fix and cost that
 * the tool's own refusal would have had, so that both fall into one pattern.
 */
function complaint({ kind, token, param, allowed, value, index, keys, message }: Violation): string {
  const invalid = `error: invalid value '${token}' for '${param}'`;
  // A parser sees a flag's JSON as one value, whatever is wrong inside it.
  if (keys) return invalid;
  switch (kind) {
    case "escaping":
      return `error: ${message}`;
    case "unknown_flag":
      return `error: unknown option '${token}'`;
    case "unknown_command":
      return `error: unknown command '${token}'`;
    case "unknown_tool":
      return `Unknown tool: ${token}`;
    case "unexpected_argument":
      return `error: unexpected argument '${token}' found`;
    case "missing_required":
      return index === undefined
        ? `error: the following arguments are required: ${token}`
        : `error: option '${token}' argument missing`;
    case "wrong_type":
      return `error: argument ${token}: invalid int value: '${value}'`;
    default:
      return allowed ? `${invalid}\n  [possible values: ${allowed.join(", ")}]` : invalid;
  }
}

function strictly(call: Call, bundle: Bundle, environment: Environment): Refusal | null {
  // What the other rules mend is no part of the mistake.
  const decision = decide(lenient(bundle), asRuntimeCall(call), environment);
  if (decision.outcome === "reject") return null;
  const mended = decision.outcome === "rewrite" ? withWords(call, decision) : call;
  for (const invocation of invocationsOf(mended)) {
    const isLine = "argv" in invocation;
    if (isLine && decide(bundle, invocation, environment).outcome !== "reject") continue;
    const contract = findTool(rulebookOf(bundle), invocation.tool, environment)?.contract;
    const violations = contract ? findViolations(invocation, contract) : [];
    if (isLine && violations.length === 0) continue;
    // Diagnosis holds JSON input against the contract unprompted, all but its name.
    const told = violations.filter(({ kind }) => isLine || kind === "unknown_tool");
    const output = told.map(complaint).join("\n");
    return { invocation, strict: { call: { ...mended, status: "failed", exitCode: 2, output }, violations } };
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
