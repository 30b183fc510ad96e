import type { JsonInvocation } from "../../calls/invocation.ts";
import { isObject, type Json } from "../../calls/json.ts";
import { wordsIn } from "../../lexicon/words.ts";
import { CueFinder } from "../cue-finder.ts";
import type { Finding } from "../finding.ts";
import { isGraphql } from "../queries.ts";
import { VALIDATOR_WORDINGS } from "./dialects/index.ts";
import { guessIssue, KEY_WORDS } from "./fallback.ts";
import { GARBLED_ERRORS, garbledFaults } from "./garbled.ts";
import { GRAPHQL_WORDINGS, graphqlFaults } from "./graphql.ts";
import { type Fault, groundIssue, type Sent } from "./ground.ts";
import { issuesOnLine } from "./issues.ts";
import { entriesOf } from "./paths.ts";
import { messageLines } from "./unwrap.ts";

const MAX_LINES_READ = 60;
const VALIDATES = new CueFinder([
  ...VALIDATOR_WORDINGS,
  ...GRAPHQL_WORDINGS,
  ...GARBLED_ERRORS,
  ...KEY_WORDS,
]);

/** How an error begins, in the logs that do not mark one. */
const OPENS_AS_ERROR =
  /^\s*(?:<tool_use_error>|(?:MCP |Input ?validation ?|Validation ?|Tool |Type)?(?:error|failed)\b|\d+ validation errors? for|✖|\{\s*"(?:errors?|detail|statusCode)"|\[\s*\{\s*"(?:code|expected|received|origin|instancePath|type": ?"\w+",\s*"loc)")/i;
/** In the words of a name: what such a tool returns was written by others, and may quote an error. */
const RETURNS_TEXT =
  /\b(read\w*|cat|view|find|tail|head|logs?|output|echo|contents?)\b|grep|search|fetch|agent|^task$/;

function graphqlOf(input: Json | undefined): { query: string; variables: string } | undefined {
  const holds = (value: Json): value is string => typeof value === "string" && isGraphql(value);
  const query = entriesOf(input ?? null)
    .map(({ value }) => value)
    .find(holds);
  return query === undefined ? undefined : { query, variables: JSON.stringify(input) };
}

/** A wrong key draws two complaints, that it is unknown and that the right one is missing. */
function oneForEachSlip(faults: Fault[]): Fault[] {
  const parentOf = (fault: Fault): string => fault.token?.replace(/[^.]*$/, "") ?? "";
  const unknown = faults.filter((fault) => fault.kind === "unknown_param" && !fault.wanted);
  const guessed = faults.filter((fault) => fault.wanted);
  const kept = faults.flatMap((fault): Fault[] => {
    if (
      fault.wanted &&
      unknown.length > 0 &&
      !unknown.some(({ token }) => token === fault.token || token === null)
    ) {
      // The validator names its strays, and this key was not among them.
      return [{ kind: "missing_required", token: fault.wanted, error: fault.error }];
    }
    if (!unknown.includes(fault)) return [fault];
    return guessed.some(({ token }) => token === fault.token || fault.token === null) ? [] : [fault];
  });
  const missing = kept.filter((fault) => fault.kind === "missing_required");
  const strays = kept.filter((fault) => unknown.includes(fault));
  const [lack, stray] = [missing[0], strays[0]];
  if (!lack?.token || !stray || missing.length > 1 || strays.length > 1 || parentOf(lack) !== parentOf(stray))
    return kept;
  return kept
    .filter((fault) => fault !== lack)
    .map((fault) => (fault === stray ? { ...fault, wanted: lack.token ?? undefined } : fault));
}

/** What a validator's output says about what was sent. */
export function validatorFaults(lines: readonly string[], sent: Sent): Fault[] {
  const graphql = graphqlOf(sent.input);
  const complaining = [...lines.entries()].filter(([, line]) => VALIDATES.test(line));
  const faults = complaining.slice(0, MAX_LINES_READ).flatMap(([index, line]) => {
    if (graphql) {
      const found = graphqlFaults(line, graphql.query, graphql.variables);
      if (found.length > 0) return found;
    }
    const found = issuesOnLine(lines, index).flatMap((readings) => {
      for (const issues of readings) {
        const grounded = issues.flatMap((issue) => groundIssue(issue, sent));
        if (grounded.length > 0) return grounded;
      }
      return [];
    });
    return found.length > 0 || sent.input === undefined ? found : garbledFaults(line, sent.input);
  });
  const guess =
    faults.length === 0 &&
    lines.length <= 3 &&
    sent.input !== undefined &&
    guessIssue(lines[0] ?? "", sent.input);
  return guess ? groundIssue(guess, sent) : oneForEachSlip(faults);
}

/** Whether a result that is not marked as an error is one. A `doubtful` one may only quote it. */
function unmarkedRefusal(name: string, output: string): "sure" | "doubtful" | null {
  const opening = output.slice(0, 200);
  if (/^\s*(<tool_use_error>|MCP error|Error (executing|calling) tool)/.test(opening)) return "sure";
  const quotes = (): boolean => RETURNS_TEXT.test(wordsIn(name).join(" "));
  if (OPENS_AS_ERROR.test(opening) || /^.{0,300}\n\nFailed validating/.test(output))
    return quotes() ? "doubtful" : "sure";
  if (output.length >= 400 || !VALIDATES.test(opening) || quotes()) return null;
  return /^\s*[[{]/.test(opening) ? "doubtful" : "sure";
}

/** The mistakes that the answer to a JSON input shows. */
export function jsonFindings(invocation: JsonInvocation, output: string, failed: boolean): Finding[] {
  const { name, input } = invocation;
  const refusal = failed ? "sure" : unmarkedRefusal(name, output);
  if (!refusal) return [];
  // A complaint about another tool is one that this tool merely quotes.
  const about = /Invalid arguments for tool ([\w.-]+)/.exec(output)?.[1];
  if (about && !name.endsWith(about) && !(isObject(input) && Object.values(input).includes(about))) return [];
  const lines = messageLines(output);
  const broken = failed && typeof input === "string" ? garbledFaults(lines[0] ?? "", input) : [];
  const faults = broken.length > 0 ? broken : validatorFaults(lines, { name, input: input ?? {} });
  // Others' text and data may hold a complaint, but hardly one about a key of this very call.
  return faults
    .filter(({ kind, token, wanted }) => refusal === "sure" || (kind === "unknown_param" && token && !wanted))
    .map((fault) => ({ ...fault, invocation }));
}
