import { eachMatch, type Found, matchAt } from "./found.ts";
import { type Given, isLiteral, isSecret, type Kind, kindOf, NAME_STEM } from "./names.ts";

const STEM = new RegExp(`(?:${NAME_STEM})[\\w.-]{0,60}`, "gi");
const NAME_START = /(?<=(?<!\\)([\w.-]{0,60}))/y;
const KEY_OF = /(?<=(?:api|access|secret|private|licen[cs]e|account|unseal|recovery|auth) )/iy;
/** What stands before a name that begins its line. */
const LINE_START =
  /(?<=(?:^|\n|\\n)(?:[\w./-]{0,200}[:-]\d{1,6}[:-]|[\w./-]{1,200}:(?! ))?[\s\d→|#>+-]{0,40}(?:export |set |ENV |ARG |#?define )?)/y;

const QUOTE = String.raw`\\{0,3}["'\x60]`;
const sticky = (source: string): RegExp => new RegExp(source, "iy");

/** `name = `, `"name": `, `['name'] = `, `name: str = `, and YAML's `name: |`. */
const ASSIGNMENT = sticky(
  String.raw`(?:${QUOTE})?\]?[ \t]{0,40}(?:: ?[\w&[\]<>]{1,16} =| string =|[:?]=|=>|=(?!=)|:(?!:)(?: [|>]-?\r?\n)?)[ \t]{0,40}`,
);
/** The other ways from a name to its value. */
const LEADS = sticky(
  [
    // The value is the next member, as in Kubernetes, Terraform and .NET's settings.
    String.raw`(?:${QUOTE})?(?:[,\s{:]|\\n|(?<=\n *)\d{1,6}[\t→:-]|(?:"?(?:type|sensitive)"? *[:=] *"?\w+"?)){1,60}(?:${QUOTE})?(?:value|default)(?:${QUOTE})? *[:=] *`,
    // `define('name', 'value')`, and a browser's `fill('#name', 'value')` and `locator('#name').fill('value')`.
    String.raw`(?<=(?:define|env|set\w*|put|add\w*|get|fetch|fill|type)\( ?${QUOTE}[^\n(),]{1,80})[\\"'\]]{1,6}, ?(?=${QUOTE})`,
    String.raw`[^\n()]{1,40}\)\.(?:fill|type|send_?keys|setValue|pressSequentially)\((?=${QUOTE})`,
    // .netrc
    String.raw`(?<=\blogin \S{1,100}\s{1,20}password)[ \t]+`,
  ].join("|"),
);
/** Prose, a table or a line of redis.conf. */
const BESIDE = sticky(
  String.raw`(?: for (?:user )?[^\s:]{1,60}(?=:| is))?(?: is| was| to| set to| provided| used)?:?[ \t]{1,40}`,
);
const ELEMENT = /(?<=<[\w.:-]+)>([^<\n]{3,2000})<\//y;

const QUOTED = new RegExp(String.raw`([bfr]?)(${QUOTE})(?![\s,;)])((?:\\.|[^\\\n]){1,8000}?)\2(?!\w)`, "y");
/** On a line of its own a value may hold any punctuation; among others, it ends where the next begins. */
const WHOLE_LINE = /(?:[^\s\\]|\\(?![nr"])){3,8000}(?=[ \t]*(?:$|[\r\n]|\\[nr])|[ \t]+#)/y;
const WORD = /(?:[^\s"'`\\&;,]|[&;,](?![\w .[\]-]{1,40}[=:]|[\s&"'\\]|$)){3,8000}/y;
const SCHEME = /(?:bearer|basic|token|bot|api-?key|key|ssws|oauth|digest|negotiate|splunk|dpop) +/iy;
const COOKIES = /[\w.-]{1,100}=[^\r\n"'\\]{4,4000}/y;

/** Drops the full stop or bracket that closes what the value stands in. */
const unwrapped = (word: string): string =>
  word.replace(/[([{]/.test(word) ? /[.,;:]+$/ : /[.,;:)\]}>]+$/, "");

/** Each cookie's value but for a setting, such as `theme=dark`, and `Set-Cookie`'s attributes. */
export function findInCookies(cookies: string, found: Found): void {
  eachMatch(cookies, /(?<![\w.-])([\w.-]+)=([^\s;]{6,})/g, ({ 1: name = "", 2: value = "", index }) => {
    const isSetting = /^(?:path|domain|expires|max-age|samesite|theme|lang|locale)$/i.test(name);
    if (!isSetting && isLiteral(value)) found(value, index + name.length + 1);
  });
}

/** Reports the secret in the value of a member, header or flag. */
export function findInValue(name: string, value: string, found: Found, given: Given = "quoted"): void {
  const kind = kindOf(name);
  if (kind === null) return;
  if (/cookie$/i.test(name) && value.includes("=")) return void findInCookies(value, found);
  const start = kind !== "password" ? (matchAt(value, SCHEME, 0)?.[0].length ?? 0) : 0;
  const secret = value.slice(start);
  if (isSecret(start > 0 && kind === "token" ? "password" : kind, secret, given)) found(secret, start);
}

interface Value {
  value: string;
  start: number;
  given: Given;
}

function valueAt(text: string, at: number, kind: Kind, beginsLine: boolean, isPlain: boolean): Value | null {
  const [, prefix = "", quote, inner] = matchAt(text, QUOTED, at) ?? [];
  if (quote && inner) return { value: inner, start: at + prefix.length + quote.length, given: "quoted" };
  const scheme = kind === "password" ? "" : (matchAt(text, SCHEME, at)?.[0] ?? "");
  const line = beginsLine ? matchAt(text, WHOLE_LINE, at + scheme.length)?.[0] : undefined;
  if (line && !/[,;{(]$|^["']/.test(line)) return { value: scheme + line, start: at, given: "setting" };
  const word = matchAt(text, WORD, at + scheme.length)?.[0];
  return word
    ? { value: scheme + unwrapped(word), start: at, given: isPlain || scheme ? "setting" : "loose" }
    : null;
}

function valueAfter(text: string, name: string, end: number, kind: Kind): Value | null {
  const element = matchAt(text, ELEMENT, end)?.[1];
  if (element) return { value: element, start: end + 1, given: "quoted" };
  const beginsLine = matchAt(text, LINE_START, end - name.length) !== null;
  const lead = matchAt(text, LEADS, end)?.[0];
  if (lead) return valueAt(text, end + lead.length, kind, true, true);
  const assignment = matchAt(text, ASSIGNMENT, end)?.[0];
  if (assignment) {
    const at = end + assignment.length;
    const cookies = /cookie$/i.test(name) && matchAt(text, COOKIES, at)?.[0];
    if (cookies) return { value: cookies, start: at, given: "quoted" };
    // A test's verdict, and a path such as `/etc/passwd: Permission denied`.
    if (assignment[0] === ":" && (name === "PASS" || text[end - name.length - 1] === "/")) return null;
    // In `DB_PASSWORD: word` the capitals show a setting, and in `{"password": 1234}` the quotes.
    const isPlain = assignment === "=" || /^[A-Z\d_]+$/.test(name) || /^\W+\d/.test(text.slice(end, at + 1));
    return valueAt(text, at, kind, beginsLine, isPlain);
  }
  // A flag's value is found from its command's arguments.
  const beside = name[0] === "-" ? undefined : matchAt(text, BESIDE, end)?.[0];
  const next = beside ? valueAt(text, end + beside.length, kind, beginsLine, false) : null;
  const isSetting = beginsLine && /^requirepass$|^masterauth$|_/.test(name);
  if (!next || isSetting || (kind === "password" && /word$/i.test(name) && next.given === "quoted"))
    return next;
  return kind === "password" && /word$|phrase$/i.test(name)
    ? { ...next, given: "loose" }
    : isSecret("vague", next.value, "loose")
      ? next
      : null;
}

/** Finds the values that a telling name is given, in settings, code, headers, markup and prose. */
export function findNamed(text: string, found: Found): void {
  eachMatch(text, STEM, ({ 0: stem, index }) => {
    const tail = stem.replace(/\.+$/, "");
    const name = (matchAt(text, NAME_START, index)?.[1] ?? "") + tail;
    // Prose writes `API key` as two words.
    const meant = /^key$/i.test(name) && matchAt(text, KEY_OF, index) ? "api_key" : name;
    const kind = kindOf(meant);
    const next = kind && valueAfter(text, name, index + tail.length, kind);
    if (next) findInValue(meant, next.value, (secret, at) => found(secret, next.start + at), next.given);
  });
}
