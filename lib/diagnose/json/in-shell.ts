import type { Call } from "../../calls/call.ts";
import { type ArgvInvocation, harnessInvocation, requestOf } from "../../calls/invocation.ts";
import { isObject, type Json, type JsonObject, parseJson } from "../../calls/json.ts";
import { replyOf } from "../../calls/requests/reply.ts";
import { isRespelling } from "../../lexicon/spelling.ts";
import type { Finding } from "../finding.ts";
import { isInterpreter, runsOthers } from "../programs.ts";
import { validatorFaults } from "./findings.ts";
import type { Fault } from "./ground.ts";
import { scriptedCall } from "./scripts.ts";
import { messageLines } from "./unwrap.ts";

const HARNESS_REFUSAL =
  /^(?:<tool_use_error>)?(?:InputValidationError|Error: No such tool|failed to parse function arguments|The \w+ tool was called with invalid arguments|Validation failed for tool|Invalid (?:parameters|arguments)|params(?:\/\S+)? must|unsupported call)/;
const SCRIPT_SYNTAX = /^Script (?:error|failed)\b[\s\S]{0,200}?^(SyntaxError: .*)/m;
export const RELAYED_REFUSAL = /MCP error -32602/;
const API_ERROR = /"(?:errors?|detail|message)"\s*:|^(?:gh|GraphQL): /m;

/** The shell tool's own input was refused, so no program ran. */
export function harnessFindings(call: Call): Finding[] {
  const invocation = harnessInvocation(call);
  const script = SCRIPT_SYNTAX.exec(call.output.slice(0, 600))?.[1];
  if (script) return [{ kind: "escaping", token: null, cause: "script syntax", invocation, error: script }];
  if (!HARNESS_REFUSAL.test(call.output)) return [];
  const faults = validatorFaults(messageLines(call.output), { name: invocation.name, input: undefined });
  return faults.map((fault) => ({ ...fault, invocation }));
}

/** What a command line sends to an API: a JSON argument, or `-f key=value` fields. */
function payloadOf({ argv }: ArgvInvocation): Json | undefined {
  const body = argv.map((word) => (word.startsWith("{") ? parseJson(word) : undefined)).find(isObject);
  if (body) return body;
  const fields: JsonObject = {};
  for (const [at, word] of argv.entries()) {
    const field = /^(-[fFd]|--(raw-)?field|--data)$/.test(argv[at - 1] ?? "") && /^(\w+)=(.*)$/s.exec(word);
    if (field && field[1] !== "__proto__") fields[field[1] ?? ""] = field[2] ?? "";
  }
  return Object.keys(fields).length > 0 ? fields : undefined;
}

/** A script is written with no schema at hand, so a lone missing key was most likely sent under another name. */
function strayInstead(fault: Fault, complaints: number, keys: string[]): Fault {
  const { kind, token } = fault;
  if (kind !== "missing_required" || token === null || complaints > 1 || keys.includes(token)) return fault;
  const stray = keys.length === 1 ? keys[0] : keys.find((key) => isRespelling(key, token));
  return stray ? { ...fault, kind: "unknown_param", token: stray, wanted: token } : fault;
}

/** Validators' answers that came back through a program: an HTTP client, or a script that calls MCP tools. */
export function relayedFindings(
  invocations: ArgvInvocation[],
  output: string,
  scripts: readonly string[],
  failed: boolean,
): Finding[] {
  const scripted =
    RELAYED_REFUSAL.test(output) && invocations.some(isInterpreter) && !invocations.some(runsOthers);
  if (scripted) {
    return output
      .split(RELAYED_REFUSAL)
      .slice(1, 20)
      .flatMap((part) => {
        const name = /^.{0,40}?(?:Invalid arguments for tool|Tool) ([\w.-]+)/.exec(part)?.[1];
        if (!name) return [];
        const invocation = scriptedCall(name, scripts);
        const [head = "", ...rest] = messageLines(`MCP error -32602${part}`);
        const lines = head.trimEnd().endsWith(":") ? rest.filter((line) => / at \S+$/.test(line)) : [head];
        const faults = validatorFaults(lines, { name, input: undefined });
        const keys = Object.keys(invocation.input ?? {});
        return faults.map((fault) => ({ ...strayInstead(fault, faults.length, keys), invocation }));
      });
  }
  if (!API_ERROR.test(output.slice(0, 2000))) return [];
  for (const invocation of invocations) {
    const answered = !failed && requestOf(invocation) && replyOf(output) !== "refused";
    const input = answered ? undefined : payloadOf(invocation);
    if (input === undefined || !/error|invalid|detail|"4\d\d"|:\s?4\d\d\b|^gh: /im.test(output.slice(0, 400)))
      continue;
    const faults = validatorFaults(messageLines(output), { name: null, input });
    // Each branch of a `oneOf` complains, and only the first slip is real.
    if (faults.length > 0)
      return faults
        .slice(0, /oneOf|anyOf/.test(output) ? 1 : undefined)
        .map((fault) => ({ ...fault, invocation }));
  }
  return [];
}
