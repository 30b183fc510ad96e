import { eachMatch, type Found, matchAt } from "./found.ts";
import { type Given, isLiteral, isSecret, type Kind, kindOf, NAME_STEM } from "./names.ts";
import { findInColumn } from "./tables.ts";

const STEM = new RegExp(`(?:${NAME_STEM})[\\w.-]{0,60}`, "gi");
const NAME_START = /(?<=(?<!\\)([\w.-]{0,60}))/y;
const KEY_OF =
  /(?<=(?:api|access|secret|private|licen[cs]e|account|unseal|recovery|auth) |(?:login|auth|client)\()/iy;
/** What stands before a name that begins its line. */
const LINE_START =
  /(?<=(?:^|\n|\\n)(?:[\w./-]{0,200}[:-]\d{1,6}[:-]|[\w./-]{1,200}:(?! ))?[\s\d→|#>+-]{0,40}(?:export |set |ENV |ARG |#?define )?)/y;

const AFTER_SETTING =
  /(?<=\b(?:server|host|source|database|catalog|uid|user(?: id|name)?)=[\w.,:@\\-]{1,100};)/iy;

const QUOTE = String.raw`\\{0,3}["'\x60]`;
const sticky = (source: string): RegExp => new RegExp(source, "iy");

/** `name = `, `"name": `, `['name'] = `, `name: str = `, and YAML's `name: |`. */
const ASSIGNMENT = sticky(
  String.raw`(?:${QUOTE}|\*\*|\[\d*\])?\]?[ \t]{0,40}(?::-(?=[^\s}]+\})|:\*\*|: ?[\w&[\]<>]{1,16} =| string =|[:?]=|=>|<-|=(?!=)|:(?!:)(?: [|>]-?\r?\n)?)[ \t]{0,40}`,
);
/** The other ways from a name to its value. */
const LEADS = sticky(
  [
    // The value is the next member, as in Kubernetes, Terraform and .NET's settings.
    String.raw`(?:${QUOTE})?(?:[,\s{:]|\\n|(?<=\n *)\d{1,6}[\t→:-]|(?:"?(?:type|sensitive|permissions)"? *[:=] *"?\w+"?)){1,60}(?:${QUOTE})?(?:value|default)(?:${QUOTE})? *[:=] *`,
    // `define('name', 'value')`, and a browser's `fill('#name', 'value')` and `locator('#name').fill('value')`.
    String.raw`(?<=(?:define|env|set\w*|put|add\w*|get|fetch|fill|type)\( ?${QUOTE}[^\n(),]{1,80})[\\"'\]]{1,6}, ?(?=${QUOTE})`,
    String.raw`[^\n()]{1,40}\)\.(?:fill|type|send_?keys|setValue|pressSequentially)\((?=${QUOTE})`,
    String.raw`[^\n()]{1,40}\)\.value ?= ?(?=${QUOTE})`,
    // A browser's snapshot, and HTML's `<input>`.
    String.raw`(?<=textbox "[^\n"]{1,60})[^\n"]{0,40}"(?: \[[\w=]+\])*: `,
    "(?<=<input [^<>]{1,200})[^<>]{1,200}? value=",
    // A default: `env.NAME || "value"`.
    String.raw`(?:${QUOTE}[\])])? ?(?:\|\||\?\?|\?:|or|\{) ?(?=${QUOTE})`,
    // `setPassword("value")`, and SQL's forms.
    String.raw`(?<=(?:\b|[st]et_?|with_?|check_?|hash_?)password|(?:set|with)_?\w{0,10}(?:secret|token|key))\((?=${QUOTE})`,
    String.raw`(?<=password) FOR \S{1,100} = (?=')`,
    // The next item of a YAML list, after a flag or under a plural.
    String.raw`(?<=- "?--[\w-]{1,60})"?\r?\n *- (?!"?-)`,
    String.raw`(?<=keys|tokens|secrets):\r?\n *- `,
    // ODBC's braces, and a user's name before the password.
    String.raw`(?<=;pwd)=\{(?=[^}]+\})`,
    String.raw`(?<=\b(?:credentials|creds))(?::| are:?) [\w.@-]{1,40}(?: ?\/ ?|:)`,
    // A sentence about a password, and then "New value: …".
    String.raw`(?<=password)[^\n]{0,80}\n(?:new|generated) value: `,
    // CloudFormation's parameters.
    ",ParameterValue=",
    // .netrc
    String.raw`(?<=\blogin \S{1,100}\s{1,20}password)[ \t]+`,
  ].join("|"),
);
/** Prose, a table or a line of redis.conf. */
const BESIDE = sticky(
  String.raw`(?:(?: is generated)? for (?:the )?(?:user )?[^\s:]{1,60}(?: user)? ?(?=:| ?is)| \d(?=:)| \w{1,30} =| ?\|(?= *\S+ *\|?(?:\r?\n|$)))?(?: ?is| was| to| set to| provided| used| created| generated)?:?[ \t]{1,40}`,
);
/** XML's `<name>`, `<property name="name">`, and a `<key>` or `<name>` before its value. */
const ELEMENT =
  /((?<=<[\w.:-]+)(?: [^<>\n]{1,200}[^/])?>|(?<=(?:name|key)="[\w.:-]+)">|<\/(?:key|name)>\s*<(?:string|value)>)([^<\n]{3,2000})<\//y;
/** A random word that ends the sentence, or stands alone beneath it: "Use this password to go on:". */
const ANNOUNCED =
  /(?:[ a-z,()'-]{0,60}:\s{1,12}|[ a-z]{1,40} )(?<!(?:id|commit|sha\d*|hash|fingerprint|request|for|of|in|at|from):?\s+)([\w+/=.-]{24,200})(?=\.?[ \t]*(?:\r?\n|$))/iy;

/** What only turns a text into another type. Any other function may be given a name or a prompt. */
const CONVERSION = String.raw`(?:new )?(?:\[\]byte|Some|Buffer\.from|(?:Secret|Secure)?Str(?:ing)?(?:::(?:from|new))?|Secret::new|(?:pulumi|Redacted)\.(?:secret|make))\(`;
const QUOTED = new RegExp(
  String.raw`([bfrN@]?|(?:${CONVERSION}){1,2})(${QUOTE})(?![\s,;)])((?:\\.|[^\\\n]){1,8000}?)\2(?!\w)`,
  "y",
);
/** On a line of its own a value may hold any punctuation; among others, it ends where the next begins. */
const WHOLE_LINE = /(?:[^\s\\]|\\(?![nr"])){3,8000}(?=[ \t]*(?:$|[\r\n]|\\[nr])|[ \t]+#)/y;
const WORD = /(?:[^\s"'`\\&;,]|[&;,](?![\w .[\]-]{1,40}[=:]|[\s&"'\\]|#\d\d;|quot;|$)){3,8000}/y;
const PHRASE = /[a-z]+(?: [a-z]+){2,30}(?=\r?\n|$)/y;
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
  // `BASIC_AUTH=user:password`
  const user =
    /auth(?:_?ident)?$/i.test(name) && /^[\w.@-]{1,40}[:/](?=[^\s/]{6,}$)(?!\d+$)/.exec(value)?.[0];
  if (user && isSecret("password", value.slice(user.length), given))
    return void found(value.slice(user.length), user.length);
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

/** In "Your password: word" a long last word is the password, unless the sentence is a complaint. */
const endsSentence = (text: string, name: number, value: number): boolean =>
  /^ ?password/i.test(text.slice(name, name + 8)) &&
  /(?:your|temporary|new|default|initial|admin|root|generated|,) $/i.test(
    text.slice(Math.max(0, name - 12), name),
  ) &&
  matchAt(text, /[a-z]{8,}\.?(?:\r?\n|$)/iy, value) !== null;

/** In YAML's `{user: ana, password: word}`. Code would quote the user's name, or leave it out. */
const isInFlow = (text: string, name: number, value: number): boolean =>
  matchAt(text, /(?<=[{,] ?user(?:name)?: (?!user)[a-z][\w-]*, )/y, name) !== null &&
  matchAt(text, /\w{8,}[,}]/y, value) !== null;

function valueAfter(text: string, name: string, end: number, kind: Kind): Value | null {
  const [, tag = "", element] = matchAt(text, ELEMENT, end) ?? [];
  if (element) return { value: element, start: end + tag.length, given: "quoted" };
  const beginsLine = matchAt(text, LINE_START, end - name.length) !== null;
  const lead = matchAt(text, LEADS, end)?.[0];
  if (lead) return valueAt(text, end + lead.length, kind, true, true);
  const assignment = matchAt(text, ASSIGNMENT, end)?.[0];
  if (assignment) {
    const at = end + assignment.length;
    const cookies = /cookie$/i.test(name) && matchAt(text, COOKIES, at)?.[0];
    if (cookies) return { value: cookies, start: at, given: "quoted" };
    // A test's verdict, and a path such as `/etc/passwd: Permission denied`.
    if (
      assignment[0] === ":" &&
      (name === "PASS" ||
        /\S\/$|^\/$/.test(text.slice(Math.max(0, end - name.length - 2), end - name.length)))
    )
      return null;
    // In `DB_PASSWORD: word` the capitals show a setting, and in `{"password": 1234}` the quotes.
    const isPlain =
      assignment === "=" ||
      isInFlow(text, end - name.length, at) ||
      /^[A-Z\d_]+$/.test(name) ||
      /^\W+\d/.test(text.slice(end, at + 1));
    // In `User=sa;Pwd=a.b` no code can stand.
    const inList =
      assignment === "=" && matchAt(text, AFTER_SETTING, end - name.length) && matchAt(text, WORD, at)?.[0];
    if (inList) return { value: inList, start: at, given: "quoted" };
    const phrase = /phrase$|mnemonic$/i.test(name) && beginsLine && matchAt(text, PHRASE, at)?.[0];
    if (phrase) return { value: phrase, start: at, given: "setting" };
    return valueAt(text, at, kind, beginsLine, isPlain || endsSentence(text, end - name.length, at));
  }
  // A flag's value is found from its command's arguments.
  const beside = name[0] === "-" ? undefined : matchAt(text, BESIDE, end)?.[0];
  const next = beside ? valueAt(text, end + beside.length, kind, beginsLine, false) : null;
  const isSetting = beginsLine && /^(?:requirepass|masterauth|rootpw|bindpw)$|_/.test(name);
  if (!next || isSetting || (kind === "password" && /word$/i.test(name) && next.given === "quoted"))
    return next;
  if (kind === "code") return /:|is/.test(beside ?? "") ? next : null;
  return kind === "password" && /word$|phrase$/i.test(name)
    ? {
        ...next,
        given:
          /\||is:/.test(beside ?? "") || endsSentence(text, end - name.length, next.start)
            ? "setting"
            : "loose",
      }
    : isSecret("vague", next.value, "loose")
      ? next
      : null;
}

/** Finds the values that a telling name is given, in settings, code, headers, markup and prose. */
export function findNamed(text: string, found: Found): void {
  let hasRandom: boolean | undefined;
  eachMatch(text, STEM, ({ 0: stem, index }) => {
    const tail = stem.replace(/\.+$/, "");
    const name = (matchAt(text, NAME_START, index)?.[1] ?? "") + tail;
    // Prose writes `API key` as two words.
    const meant = /^key$/i.test(name) && matchAt(text, KEY_OF, index) ? "api_key" : name;
    const kind = kindOf(meant);
    // Source code is full of vague names, under which only a random text is a secret.
    if ((kind === "vague" || kind === "faint") && !/auth/i.test(name)) {
      hasRandom ??= /[A-Za-z]\d|[a-z][A-Z]{2}/.test(text) && /[\w+/=.~:%-]{16}/.test(text);
      if (!hasRandom) return;
    }
    const next = kind && valueAfter(text, name, index + tail.length, kind);
    if (next) findInValue(meant, next.value, (secret, at) => found(secret, next.start + at), next.given);
    if (kind !== "password" && kind !== "token") return;
    const end = index + tail.length;
    findInColumn(text, end - name.length, end, kind, found);
    const [sentence = "", word] = (/^[a-z]+$/i.test(name) && matchAt(text, ANNOUNCED, end)) || [];
    if (word && isSecret("vague", word, "loose")) found(word, end + sentence.length - word.length);
  });
}
