import { type Json, parseJson } from "../calls/json.ts";
import { isRedactedOrCut, withoutDigests } from "../calls/placeholders.ts";
import { readArguments } from "../runtime/arguments.ts";
import type { Contract } from "../runtime/contract.ts";
import { commandPath } from "./command-path.ts";
import type { Finding } from "./finding.ts";
import { maskIndices, typeOf } from "./json/paths.ts";
import type { Fingerprint } from "./mistake.ts";

const MAX_WORD = 40;
const MAX_NAME = 80;
export const TYPE_NAME = /^(string|number|boolean|null|array|object|)$/;

/** A word or short phrase that a rule could map, as against an id, a path, a number or a sentence. */
export function isMappable(text: string): boolean {
  if (
    text.length > MAX_WORD ||
    isRedactedOrCut(text) ||
    /\d{3}|[-_ ]\d+$|^[\da-f]{7,}$(?<=\d.*)/i.test(text.replace(/^es20\d\d$/, "es"))
  )
    return false;
  return /^[@-]?\p{L}[\p{L}\d_:+-]*(?: \p{L}+){0,2}$/u.test(text);
}

function valueDetail(value: Json): string {
  if (typeof value !== "string") return typeOf(value);
  return isMappable(value) ? value : /^-?\d+(\.\d+)*$/.test(value) ? "number" : "text";
}

function detailOf({ kind, token, cause, value, expected, invocation }: Finding): string {
  if (cause !== undefined) return cause;
  if (kind === "invalid_value") return valueDetail(value ?? token ?? "");
  if (kind === "wrong_type") {
    if (value === undefined) return "";
    // `urgent` for a number wants a mapping of its own; `"5"` or `"bug"` for a list wants only a new type.
    const scalar = "argv" in invocation || /int|num|float|bool|^[iuf]\d/i.test(expected ?? "");
    const word =
      typeof value === "string" &&
      scalar &&
      isMappable(value) &&
      parseJson(value.toLowerCase()) === undefined;
    return word ? value : typeOf(value);
  }
  if (kind === "missing_required" || kind === "unexpected_argument" || token === null) return "";
  if (kind === "unknown_command")
    return isMappable(token) || /^[a-z][\w.:-]{0,30}$/.test(token) ? token : "argument";
  return maskIndices(withoutDigests(token)).slice(0, MAX_NAME);
}

export function fingerprintOf(finding: Finding, contract: Contract | undefined): Fingerprint {
  const { invocation, kind, token } = finding;
  const unknown = kind === "unknown_command" || kind === "unknown_tool";
  const command = unknown ? (finding.command ?? "") : commandPath(invocation, contract, finding.command);
  const typed = finding.param ?? (kind === "missing_required" ? token : null) ?? "";
  const real =
    "argv" in invocation && contract?.form === "argv"
      ? readArguments(invocation.argv, contract).node.flags.get(typed)?.name
      : undefined;
  const param = typed && maskIndices(withoutDigests(real ?? finding.longName ?? typed)).slice(0, MAX_NAME);
  return { tool: invocation.tool, command, kind, param, detail: detailOf(finding) };
}

export function fingerprintKey({ tool, command, kind, param, detail }: Fingerprint): string {
  return withoutDigests(JSON.stringify([tool, command, kind, param, detail]));
}

/** Equal for the mistakes that one rule would answer. */
export function patternKey(fingerprint: Fingerprint): string {
  const { command, kind, param, detail } = fingerprint;
  const aboutValue = kind === "invalid_value" || kind === "wrong_type";
  // A flag means the same throughout a program; a position or a JSON key only within its command.
  const everywhere =
    kind === "unknown_flag" ||
    kind === "unknown_param" ||
    kind === "escaping" ||
    kind === "other" ||
    (aboutValue && param.startsWith("-"));
  return fingerprintKey({
    ...fingerprint,
    // One mapping answers `high`, whether it was refused as no number or as no choice.
    kind: kind === "wrong_type" && !TYPE_NAME.test(detail) ? "invalid_value" : kind,
    command: everywhere ? "" : command,
    // Two arguments too many have the same answer as one.
    detail: kind === "unexpected_argument" ? "" : aboutValue ? detail.toLowerCase() : detail,
  });
}
