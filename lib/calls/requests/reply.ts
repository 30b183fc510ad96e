import { isObject, type Json, parseJson } from "../json.ts";

const READ = 8000;

/** The status, as a header, a client's own message or `-w '%{http_code}'` shows it. */
const STATUS =
  /^(?:< | {2})?HTTP\/[\d.]+ (\d{3})|\(HTTP (\d{3})\)$|(?:returned error:|ERROR) (\d{3})|(?:^|\}|^(?:HTTP|status|code)[\w ]{0,12}?[:=]?) ?([1-5]\d\d)$/gim;
const ERROR_KEY = /^(errors?|error_?messages?|error_?code|detail|violations)$/i;
/** What a bare error is made of. A record has other keys too, though it have a `message` or `errors`. */
const ENVELOPE_KEY =
  /^(message|msg|code|status|type|title|reason|details?|hint|documentation_url|request_?id|path|timestamp)$/i;

const isSet = (value: Json): boolean =>
  typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
const isSentences = (value: Json): boolean =>
  Array.isArray(value) &&
  value.length > 0 &&
  value.every((item) => typeof item === "string" && item.includes(" "));

function isErrorBody(body: Json | undefined): boolean {
  if (!isObject(body)) return false;
  const entries = Object.entries(body);
  const { status, statusCode, code, success, ok, id } = body;
  if ([status, statusCode, code].some((value) => /^([45]\d\d|error|fail)$/.test(String(value))) && !id)
    return true;
  if (success === false || ok === false) return true;
  const told = entries.some(([key, value]) => ERROR_KEY.test(key) && isSet(value));
  // Django REST framework and marshmallow list sentences under each field's name.
  const listed = entries.length > 0 && entries.every(([, value]) => isSentences(value));
  const bare =
    entries.every(([key]) => ENVELOPE_KEY.test(key)) &&
    /invalid|missing|required|unknown|must|not |fail|error|cannot|expected/i.test(
      String(body.message ?? body.msg),
    );
  return id === undefined && (told || listed || bare);
}

/** The JSON objects that begin a line, on that line alone or spread over several. */
function bodiesIn(text: string): (Json | undefined)[] {
  return Array.from(text.matchAll(/(?:^|[\r:] *)(\{".*\}|\{\r?\n[\s\S]*?\n\})/gm), ([, body = ""]) =>
    parseJson(body),
  );
}

/** Whether a client's output shows that a server refused: by the last status printed, or else by the body. */
export function isErrorReply(output: string): boolean {
  const text = output.slice(0, READ);
  const status = Number([...text.matchAll(STATUS)].at(-1)?.slice(1).find(Boolean));
  // GraphQL refuses with 200.
  if (status >= 200) return status >= 400 || /^\{\s*"errors":\s*\[\s*\{/m.test(text);
  const bodies = bodiesIn(text).filter((body) => body !== undefined);
  // `head` may have cut the body short.
  return bodies.length > 0 ? bodies.some(isErrorBody) : /^\s*\{\s*"(errors?|detail)":/.test(text);
}
