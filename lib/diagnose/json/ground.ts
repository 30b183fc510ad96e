import { asText, isObject, type Json } from "../../calls/json.ts";
import { isRespelling } from "../../lexicon/spelling.ts";
import { stemsIn } from "../../lexicon/words.ts";
import { getAt } from "../../runtime/serialize/input.ts";
import type { Finding } from "../finding.ts";
import type { Issue } from "./issue.ts";
import { type Entry, entriesOf, namesRoot, pathKeys, typeOf } from "./paths.ts";

export type Fault = Omit<Finding, "invocation">;

/** What was sent. `input` is undefined where a script sent it, out of the log's sight. */
export interface Sent {
  name: string | null;
  input: Json | undefined;
}

const NO_PARAMETER = /^(auth\w*n|login|payment|permission|approval|confirmation|subscription|upgrade)$/i;
const dotted = (keys: readonly string[]): string => keys.join(".");
const isEmpty = (value: Json | undefined): boolean => value === undefined || value === null || value === "";

/** Whether a validator's picture of a value, in Python's notation or serde's, shows this one. */
function pictures(printed: string, value: Json): boolean {
  const words: Record<string, string> = { None: "null", True: "true", False: "false" };
  if (asText(value) === printed || asText(value) === words[printed]) return true;
  if (typeof value !== "object" || value === null) return false;
  if (printed === "sequence" || printed === "map") return Array.isArray(value) === (printed === "sequence");
  const letters = (text: string): string =>
    text
      .replace(/[\s'"]/g, "")
      .slice(0, 60)
      .toLowerCase();
  return letters(printed) === letters(JSON.stringify(value));
}

function valueAtFault({ path, value: printed }: Issue, input: Json): Entry | undefined {
  const inner = entriesOf(input).slice(1);
  const keys = path === undefined ? [] : pathKeys(path, input);
  const shown = (entry: Entry): boolean => printed === undefined || pictures(printed, entry.value);
  if (path === undefined) return printed === undefined ? undefined : inner.find(shown);
  // pydantic adds the branch of a union to the path: `limit.int`.
  for (const length of [keys.length, keys.length - 1]) {
    const value = length > 0 ? getAt(input, keys.slice(0, length)) : undefined;
    const entry = value === undefined ? undefined : { keys: keys.slice(0, length), value };
    if (entry && shown(entry) && (length === keys.length || !isObject(value))) return entry;
  }
  const name = stemsIn(keys.at(-1) ?? "").join();
  const keyOf = (entry: Entry): string => entry.keys.findLast((key) => !/^\d+$/.test(key)) ?? "";
  const named = inner.filter((entry) => stemsIn(keyOf(entry)).join() === name);
  const alike = printed === undefined ? [] : inner.filter((entry) => isRespelling(keyOf(entry), path));
  const numeric = (entry: Entry): boolean => printed !== undefined && asText(entry.value) === printed;
  return [...named, ...alike].find((entry) => shown(entry) || numeric(entry));
}

/** A validator names the key that it missed, and never the one that was sent in its place. */
function missingKey(keys: string[], placed: boolean, input: Json, error: string): Fault[] {
  const name = keys.at(-1) ?? "";
  const parents = placed
    ? [{ keys: keys.slice(0, -1), value: getAt(input, keys.slice(0, -1)) ?? null }]
    : entriesOf(input);
  const lacking = parents.filter(({ value }) => isObject(value) && isEmpty(getAt(value, [name])));
  if (lacking.length === 0 || NO_PARAMETER.test(name) || !/^[\w$-]+$/.test(name)) return [];
  for (const parent of lacking) {
    const others = Object.keys(parent.value ?? {});
    const stray = others.includes(name)
      ? undefined
      : others.find((key) => standsFor(key, name, getAt(parent.value, [key])));
    if (stray) {
      const token = dotted([...parent.keys, stray]);
      return [{ kind: "unknown_param", token, wanted: dotted([...parent.keys, name]), error }];
    }
  }
  const parent = placed || !isEmpty(getAt(input, [name])) ? (lacking[0]?.keys ?? []) : [];
  return [{ kind: "missing_required", token: dotted([...parent, name]), error }];
}

/** `path` stands for `file_path`, but `issue` does not for `issue_title`: a name's last word says what it is. */
function standsFor(sent: string, wanted: string, value: Json | undefined): boolean {
  const [a, b] = [stemsIn(sent), stemsIn(wanted)];
  const sameHead =
    a.at(-1) === b.at(-1) ||
    a.length === b.length ||
    (typeof value !== "object" && /^(id|name|path)$/.test(b.at(-1) ?? ""));
  return isRespelling(sent, wanted) && sameHead && sent.replace(/\d/g, "") !== wanted.replace(/\d/g, "");
}

/** Finds an issue's subject in what was sent. */
export function groundIssue(issue: Issue, sent: Sent): Fault[] {
  const { says, name, path, error, allowed, suggestion } = issue;
  const { input } = sent;
  if (says === "unknown_tool") {
    const called =
      sent.name !== null &&
      name !== undefined &&
      [name, sent.name].some((each, at, both) => each === both[1 - at] || each.endsWith(`_${both[1 - at]}`));
    const asked = input !== undefined && entriesOf(input).some(({ value }) => value === name);
    const token = called && name?.endsWith(sent.name ?? "") ? sent.name : (name ?? null);
    return called || asked ? [{ kind: "unknown_tool", token, command: "", error, allowed, suggestion }] : [];
  }
  if (says === "duplicate_key")
    return [{ kind: "other", token: name ?? null, cause: "duplicate key", error }];
  const keys = [path, name].flatMap((part) => (part === undefined ? [] : pathKeys(part, input ?? null)));
  // A key that is said to be missing is no name for the root, though it be called `params`.
  if (says === "missing_key" && keys.length === 0 && path !== undefined) keys.push(path);
  // In "body must have required property 'x'", a `body` that was not sent is the request itself.
  if (name !== undefined && path !== undefined && path !== name && namesRoot(path, input ?? null))
    keys.shift();
  // joi repeats the path in its sentence.
  if (name !== undefined && path?.endsWith(name.replace(/\[(\d+)\]/g, ".$1")))
    keys.length = pathKeys(path, input ?? null).length;
  if (input === undefined) {
    const kinds = {
      unknown_key: "unknown_param",
      missing_key: "missing_required",
      wrong_type: "wrong_type",
      bad_value: "invalid_value",
    } as const;
    const param = says === "wrong_type" || says === "bad_value" ? dotted(keys) : undefined;
    return keys.length > 0
      ? [{ kind: kinds[says], token: issue.value ?? dotted(keys), param, error, allowed }]
      : [];
  }
  if (says === "missing_key") return missingKey(keys, path !== undefined || keys.length > 1, input, error);
  if (says === "unknown_key") {
    const found = keys.length > 0 && getAt(input, keys) !== undefined ? keys : undefined;
    const at =
      name === undefined && isObject(getAt(input, keys)) && /additional/.test(error) ? undefined : found;
    const anywhere =
      at ?? entriesOf(input).find((entry) => name !== undefined && entry.keys.at(-1) === name)?.keys;
    if (anywhere) return [{ kind: "unknown_param", token: dotted(anywhere), error, suggestion }];
    // Ajv's plain sentence does not say which key; the contract or the fix may.
    return name === undefined && /additional/.test(error)
      ? [{ kind: "unknown_param", token: null, error }]
      : [];
  }
  const entry = valueAtFault(issue, input);
  if (!entry) {
    // zod 4 says of an absent enum that it is an invalid option.
    const absent =
      path !== undefined && issue.value === undefined && /invalid (option|input)|undefined/i.test(error);
    return absent ? missingKey(keys, true, input, error).map((fault) => ({ ...fault, allowed })) : [];
  }
  const { value } = entry;
  const param = dotted(entry.keys);
  // An id that nothing answers to is a missing record, unless its form is what is refused.
  const looksUp =
    /(?:^|[._])id$|Id$|token|password|symbol|path$|file$/.test(param) &&
    !/must|should|expected|uuid|format|type/i.test(error);
  if (says === "bad_value" && looksUp) return [];
  const fits = issue.type?.toLowerCase() === typeOf(value) || says === "bad_value";
  if (!fits)
    return [{ kind: "wrong_type", token: param, param, value, expected: issue.type, error, allowed }];
  return [{ kind: "invalid_value", token: asText(value), param, value, error, allowed, suggestion }];
}
