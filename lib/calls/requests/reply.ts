import { isObject, type Json, parseJson } from "../json.ts";

const READ = 8000;

/** The status, as a header, a client's own message or `-w '%{http_code}'` shows it. */
const STATUS =
  /^(?:< | {2})?HTTP\/[\d.]+ (\d{3})|(?:^gh: .*HTTP|returned error:|ERROR) (\d{3})\b|(?:^|[}\]]|(?:HTTP|status|code)[\w ]{0,12}?[:=]?) ?([1-5]\d\d)$/gim;
/** JSON that begins a line: on that line alone, or spread over several. */
const BODY = /^(?:\{".*\}|\[\{".*\]|[{[]\r?\n[\s\S]*?\n[}\]])/gm;
const ERROR_KEY = /^(errors?|error_?messages?|error_?code|detail|violations)$/i;
const COMPLAINS = /invalid|missing|required|unknown|unrecogni|validation|must|not |error|expected/i;

const isSet = (value: Json): boolean =>
  typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);

/** Django REST framework and marshmallow list sentences under each field's name. */
const isSentences = (value: Json): boolean =>
  Array.isArray(value) &&
  value.length > 0 &&
  value.every((item) => typeof item === "string" && /^\S+ .*\.$/.test(item));

function isErrorBody(body: Json | undefined): boolean {
  if (Array.isArray(body)) return isErrorBody(body[0]);
  if (!isObject(body)) return false;
  const { status, statusCode, code, success, ok, message, msg, issues } = body;
  if (success === false || ok === false) return true;
  // A record may tell of an error, as a job or a commit does.
  if (Object.keys(body).some((key) => /^(id|sha|author|level)$/.test(key))) return false;
  const entries = Object.entries(body);
  return (
    [status, statusCode, code].some((value) => /^([45]\d\d|error|fail)$/.test(String(value))) ||
    entries.some(([key, value]) => ERROR_KEY.test(key) && isSet(value)) ||
    (entries.length > 0 && entries.every(([, value]) => isSentences(value))) ||
    COMPLAINS.test(String(message ?? msg ?? "")) ||
    isErrorBody(issues)
  );
}

const apart = (output: string): string => output.slice(0, READ).replaceAll('}{"', '}\n{"');

/** The JSON answers in an output, in order. */
export const bodiesIn = (output: string): string[] => apart(output).match(BODY) ?? [];

/**
 * What a client's output shows of the server's answer, by a status that it prints or else by the body.
 * Unknown for plain text, and for what a filter has made of the body.
 */
export function replyOf(output: string): "refused" | "accepted" | "unknown" {
  const text = apart(output);
  const statuses = Array.from(text.matchAll(STATUS), (match) => Number(match.slice(1).find(Boolean)));
  // GraphQL refuses with 200.
  if (statuses.some((status) => status >= 400) || /^\{\s*"errors":\s*\[\s*\{|^gh: /m.test(text))
    return "refused";
  if (statuses.some((status) => status >= 200)) return "accepted";
  const bodies = bodiesIn(text)
    .map(parseJson)
    .filter((body) => body !== undefined);
  // The body may have been cut short.
  if (bodies.length > 0 ? bodies.some(isErrorBody) : /^\s*\{\s*"(errors?|detail)":\s*["[{]/.test(text))
    return "refused";
  const emptied = bodies.some(
    (body) => isObject(body) && Object.values(body).every((value) => value === null),
  );
  return /^[{[]/m.test(text) && !emptied ? "accepted" : "unknown";
}
