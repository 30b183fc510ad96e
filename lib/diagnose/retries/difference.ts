import type { Invocation } from "../../calls/invocation.ts";
import { asText, canonicalJson, isObject, type Json, parseJson } from "../../calls/json.ts";
import { leafOf } from "../../dotted-name.ts";
import { isAlike } from "../../lexicon/alike.ts";
import { namesSubject } from "../../lexicon/roles.ts";
import { isLabel, isNumeric } from "../../lexicon/spelling.ts";
import { squash } from "../../lexicon/words.ts";
import type { Fault } from "../argv/ground.ts";
import { entriesOf, typeOf } from "../json/paths.ts";
import { hasSubcommands } from "../programs.ts";
import { partsOf } from "./parts.ts";

/** Flags or keys, with null for a switch; and the other words, the command's among them. */
interface Given {
  named: Map<string, Json>;
  words: string[];
}

/** Whether the error repeats a word, which needs no knowledge of its language. */
type Mentions = (word: string) => boolean;

function givenIn(invocation: Invocation): Given {
  if ("argv" in invocation) {
    const { path, parts } = partsOf(invocation);
    return {
      named: new Map(parts.flatMap(({ name, value }) => (name === null ? [] : [[name, value]]))),
      words: [...path, ...parts.flatMap(({ name, value }) => (name === null ? (value ?? "") : []))],
    };
  }
  const leaves = entriesOf(invocation.input).filter(
    ({ keys, value }) => !isObject(value) && !keys.some((key) => /^\d+$/.test(key)),
  );
  return {
    named: new Map(leaves.map(({ keys, value }) => [keys.join("."), value])),
    words: [invocation.name],
  };
}

const same = (a: Json | undefined, b: Json | undefined): boolean =>
  canonicalJson(a ?? null) === canonicalJson(b ?? null);

/** The same thing said in another form. Another id, name or number is another request. */
function reworded(param: string, value: Json, fixed: Json, mentions: Mentions): Fault | undefined {
  const [before, after] = [asText(value), asText(fixed)];
  const retyped =
    typeOf(value) !== typeOf(fixed) &&
    (same(parseJson(before) ?? before, parseJson(after) ?? after) || same([value], fixed));
  const measured = isNumeric(after) && /^\d{4}-\d\d-\d\d|^[\d.]+ ?[a-z]{1,7}$/.test(before);
  if (retyped || measured)
    return { kind: "wrong_type", token: param, param, value, expected: typeOf(parseJson(after) ?? fixed) };
  if (typeof value !== "string" || !isLabel(value) || namesSubject(param)) return undefined;
  const mapped =
    /^\d{1,2}$/.test(after) || squash(before) === squash(after) || (isLabel(after) && mentions(after));
  return mapped ? { kind: "invalid_value", token: value, param, value } : undefined;
}

function renamedCommand(
  wrong: Invocation,
  before: string[],
  after: string[],
  mentions: Mentions,
): Fault | undefined {
  const at = before.findIndex((word, place) => word !== after[place]);
  const [token = "", real = ""] = [before[at], after[at]];
  if (at < 0 || !same(before.with(at, real), after) || !mentions(token)) return undefined;
  if (!("argv" in wrong))
    return isAlike(token, real) || mentions(real) ? { kind: "unknown_tool", token, command: "" } : undefined;
  // Further on, a word may as well be the name of a file or a record, unless the error offers the real one.
  const placed = mentions(real) ? at < 2 : at === 0 && before.length > 1 && isAlike(token, real);
  const plain = [token, real].every((word) => /^\p{Ll}[\p{L}-]*$/u.test(word));
  return placed && plain && hasSubcommands(wrong) !== false
    ? { kind: "unknown_command", token, command: before.slice(0, at).join(" ") }
    : undefined;
}

/** The mistakes that a retry shows, if it asks for the same thing and changes nothing but the way of asking. */
export function differences(wrong: Invocation, retry: Invocation, output: string): Fault[] {
  const said = new Set(output.split(/[^\p{L}\p{N}_-]+/u));
  const mentions: Mentions = (word) => word.split(" ").every((each) => said.has(each));
  const [before, after] = [givenIn(wrong), givenIn(retry)];
  const added = new Map([...after.named].filter(([name]) => !before.named.has(name)));
  const kind = "argv" in wrong ? "unknown_flag" : "unknown_param";
  const words = [...before.words];
  const faults: (Fault | undefined)[] = [];
  for (const [name, value] of before.named) {
    const kept = after.named.get(name);
    if (kept !== undefined) {
      if (!same(value, kept)) faults.push(reworded(name, value, kept, mentions));
      continue;
    }
    const [wanted] =
      [...added].find(
        ([other, its]) =>
          same(value, its) &&
          (mentions(leafOf(name)) || mentions(leafOf(other)) || isAlike(leafOf(name), leafOf(other))),
      ) ?? [];
    const placed =
      typeof value === "string" && after.words.includes(value) && !words.includes(value) && mentions(name);
    if (wanted) added.delete(wanted);
    else if (placed) words.splice(after.words.indexOf(value), 0, value);
    if (wanted || placed) faults.push({ kind, token: name, wanted });
    else
      faults.push(
        value === "" && mentions(leafOf(name))
          ? { kind: "invalid_value", token: "", param: name, value }
          : undefined,
      );
  }
  for (const value of added.values()) {
    const at = typeof value === "string" && !after.words.includes(value) ? words.lastIndexOf(value) : -1;
    const [token] = at > 0 ? words.splice(at, 1) : [];
    // What an error asks to have added, `--force` or a limit, overrules a refusal that was no slip.
    faults.push(token !== undefined && mentions(token) ? { kind: "unexpected_argument", token } : undefined);
  }
  if (!same(words, after.words)) faults.push(renamedCommand(wrong, words, after.words, mentions));
  return faults.every((fault) => fault !== undefined) ? faults : [];
}
