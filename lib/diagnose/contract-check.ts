import type { Invocation } from "../calls/invocation.ts";
import { isObject } from "../calls/json.ts";
import { isRedactedOrCut } from "../calls/placeholders.ts";
import { leafOf } from "../dotted-name.ts";
import { isAlike } from "../lexicon/alike.ts";
import { isNumeric } from "../lexicon/spelling.ts";
import { findCommand, inputShape, shapeAt } from "../runtime/commands.ts";
import type { Contract } from "../runtime/contract.ts";
import { findGraphqlViolations } from "../runtime/graphql/violations.ts";
import { findViolations, type Violation } from "../runtime/violations.ts";
import type { Finding } from "./finding.ts";

function toFinding(
  violation: Violation,
  invocation: Invocation,
  contract: Contract,
  silent: boolean,
): Finding {
  const { param, allowed, command, message, value, keys } = violation;
  // Help shows `{0,1,2}` and no type, but the parser would refuse a word there as no number.
  const mistyped =
    violation.kind === "invalid_value" &&
    !isNumeric(String(value)) &&
    allowed?.length &&
    allowed.map(String).every(isNumeric);
  const [kind, token] = mistyped ? (["wrong_type", param] as const) : [violation.kind, violation.token];
  const shape =
    "name" in invocation && keys
      ? shapeAt(inputShape(findCommand(contract, command)), keys, contract)
      : undefined;
  const expected = shape?.type ?? ("argv" in invocation || mistyped ? "number" : undefined);
  const optional = { param: param ?? undefined, allowed: allowed ?? undefined };
  return { kind, token, invocation, command, error: message, value, expected, silent, ...optional };
}

function violationsOf(invocation: Invocation, contract: Contract): Violation[] {
  const input = "input" in invocation && contract.form === "graphql" ? invocation.input : null;
  // A root field such as `search` may itself take a `query`.
  const request = isObject(input) && "name" in invocation && !findCommand(contract, invocation.name);
  return request ? findGraphqlViolations(input, contract) : findViolations(invocation, contract);
}

/** What a contract finds wrong with a call's invocation number `at`. */
export interface Refused {
  at: number;
  contract: Contract;
  violations: Violation[];
}

/** The findings that the tool's own error would have given, so that both fall into one pattern. */
export function refusedFindings({ at, contract, violations }: Refused, invocations: Invocation[]): Finding[] {
  const invocation = invocations[at];
  if (!invocation) return [];
  const found = violations.map((violation): Finding => {
    const { kind, index } = violation;
    const finding = toFinding(violation, invocation, contract, false);
    if (kind === "escaping") return { ...finding, param: undefined, cause: "JSON" };
    return kind === "missing_required" && index !== undefined ? { ...finding, cause: "no value" } : finding;
  });
  return foldMissing(found);
}

const parentOf = (path: string | null): string => path?.replace(/[^.]*$/, "") ?? "";

/** A key sent under a wrong name is one slip, though the right name is then missing too. */
function foldMissing(findings: Finding[]): Finding[] {
  const missing = findings.filter(({ kind }) => kind === "missing_required");
  const strays = findings.filter(({ kind }) => kind === "unknown_param");
  const folded = new Set<Finding>();
  const named = findings.map((finding) => {
    if (!strays.includes(finding)) return finding;
    const beside = missing.filter(
      (lack) => !folded.has(lack) && parentOf(lack.token) === parentOf(finding.token),
    );
    const alone = strays.length === 1 && beside.length === 1;
    const lack = beside.find(({ token }) => alone || isAlike(token ?? "", finding.token ?? ""));
    if (lack) folded.add(lack);
    return lack?.token ? { ...finding, wanted: lack.token } : finding;
  });
  return named.filter((finding) => !folded.has(finding));
}

function furtherOnLine(printed: Finding[], found: Finding[]): Finding[] {
  // Once a word is misplaced, the contract's view of the other positions is no evidence.
  if (printed.some(({ kind }) => kind === "unknown_command" || kind === "escaping")) return printed;
  const subject = (finding: Finding): string | null => finding.param ?? finding.token;
  const confirmed = ({ token }: Finding): boolean => found.some((other) => other.token === token);
  const flagged = (finding: Finding): boolean => subject(finding)?.startsWith("-") === true;
  // A flag given twice can be wrong twice.
  const repeats = (told: Finding, finding: Finding): boolean =>
    (subject(told) === subject(finding) || told.longName === subject(finding)) &&
    !(
      told.kind === "invalid_value" &&
      finding.kind === told.kind &&
      finding.token !== told.token &&
      confirmed(told)
    );
  const further = found.filter(
    (finding) =>
      flagged(finding) &&
      (finding.kind !== "missing_required" || !printed.some(({ kind }) => kind === "unknown_flag")) &&
      !printed.some((other) => repeats(other, finding)),
  );
  return [...printed, ...further];
}

/**
 * Adds what the contract shows to what the tool printed. Servers drop what they do not know and
 * report success, so JSON input is always checked. A program has the last word on its own command
 * line, since help texts leave things out: a line is checked only once the program has refused it.
 */
export function withContract(
  invocation: Invocation,
  contract: Contract,
  printed: Finding[],
  failed: boolean,
): Finding[] {
  const isLine = "argv" in invocation;
  if (isLine ? printed.length === 0 : typeof invocation.input !== "object" || invocation.input === null)
    return printed;
  if (printed.some(({ kind }) => kind === "unknown_tool")) return printed;
  const all = violationsOf(invocation, contract);
  const [first] = printed;
  const command = all.find(
    ({ kind, token }) => kind === "unknown_command" && first?.error.split(/[\s,'"]+/).includes(token ?? ""),
  );
  // The error lists a wrong subcommand among other words that it does not know.
  if (
    first &&
    command &&
    printed.every(({ kind }) => kind === "unknown_flag" || kind === "unexpected_argument")
  )
    return [{ ...toFinding(command, invocation, contract, false), error: first.error }];
  const violations = all.filter(
    // A tool that answered exists, whatever list is on file.
    ({ kind, value }) =>
      !/unknown_(tool|command)/.test(kind) &&
      !(typeof value === "string" && kind === "invalid_value" && isRedactedOrCut(value)),
  );
  const found = violations.map((violation) =>
    toFinding(violation, invocation, contract, !failed && printed.length === 0),
  );
  if (isLine) return furtherOnLine(printed, found);
  // A call that worked without a parameter did not require it.
  const shown = foldMissing(found).filter(({ kind, silent }) => !(silent && kind === "missing_required"));
  const same = (a: Finding, b: Finding): boolean =>
    [a.param ?? a.token, a.wanted].some(
      (name) =>
        name && [b.param ?? b.token, b.wanted].some((other) => other && leafOf(other) === leafOf(name)),
    ) ||
    (a.token === null && a.kind === b.kind);
  const told = printed.flatMap((finding) => {
    const match = shown.find((other) => same(finding, other));
    // An error that names no type left the parameter to a guess, which the contract now overrules.
    const guessed = finding.kind === "wrong_type" && finding.expected === undefined;
    if (!match) return guessed && shown.length > 0 ? [] : finding;
    const agrees =
      match.kind === finding.kind &&
      finding.token !== null &&
      !finding.wanted &&
      finding.kind !== "missing_required";
    return agrees
      ? {
          ...finding,
          allowed: finding.allowed ?? match.allowed,
          expected: match.expected ?? finding.expected,
          wanted: match.wanted,
        }
      : { ...match, error: finding.error, suggestion: finding.suggestion };
  });
  return [...told, ...shown.filter((finding) => !printed.some((other) => same(other, finding)))];
}
