/**
 * What a name says of its value: a password may be any word, a token has a look, a code is a few digits, and under
 * a vague name only a random text is a secret. A faint one is as often an id's, so there digests and UUIDs are none.
 */
export type Kind = "password" | "token" | "code" | "vague" | "faint";

/** Every telling name holds one of these. */
export const NAME_STEM =
  "pass|pw|secret|token|key|cred|auth|cookie|salt|psk|_pat\\b|pin\\b|sess(?:id|ion(?:\\b|_?id))|sig|otp|jwt|hmac|bearer|mnemonic|senha|kennwort|[m2]fa|(?:appid|refresh|access|licen[cs]e|seed|login|team)\\b|(?:verification|recovery|backup|security)[ _-]?code";
const HAS_STEM = new RegExp(NAME_STEM, "i");

// These read a name in snake case.
const VARIANT =
  "(?:_?\\d+|_(?:value|string|text|data|plain|b64|base(?:64)?|confirm(?:ation)?|again|hash|old|new|prod|dev|test|staging))*$";
const PASSWORD = new RegExp(
  `(?:pass_?(?:word|wd|wort|phrase|code)|(?:^|_|db|pg|ssh|store|key|require|user|admin|root|bind)(?:pass|pwd?)|secret|(?:secret|signing|encryption|jwt)_?key|psk|masterauth|mnemonic|senha|kennwort)${VARIANT}`,
);
const TOKEN = new RegExp(
  `(?:token|credentials?|creds|authorization|auth_ident|cookie|(?:api|access|secret|private|account|auth|license|master|subscription|client|app|shared|admin|deploy|service_role)_?key)${VARIANT}`,
);
const DIGITS =
  /(?:^|_)(?:t?otp|pin|[m2]fa)(?:_code)?$|(?:verification|recovery|backup|security|token|auth|access)_?code$/;
const VAGUE =
  /^(?:appid|refresh|access|x_\w+_team|sonar_login)$|(?:^|_)(?:(?:pat|auth|salt|sig|signature|jwt|hmac|bearer|licen[cs]e|seed|session|\w*sess(?:ion)?id)$|keys?(?:_|$)|(?:secret|token|password|passphrase)s?(?:_|$))|key\d?$/;
const HARMLESS =
  /(?:page|next|continuation|cursor|sync|max|unexpected|invalid|unknown|client_request|idempotency|[be]os|pad|unk|public_key)_?token|(?:existing|pull|tls)_secret$|^(?:no|ask|prompt|show|use|has|is|with|require|skip|allow)_|^oldpwd$/;
const NAMES_A_THING =
  /(?:^|_)(?:id|idempotency|recv|cache|public|pub|publishable|host|sort|partition|row|object|s3|sha\d*|hash|fingerprint|name|file|path|url|arn|issue|project)(?:_|$)|^(?:sig|signature)$/;

const kinds = new Map<string, Kind | null>();

export function kindOf(name: string): Kind | null {
  if (name.length > 100) return null;
  let kind = kinds.get(name);
  if (kind !== undefined) return kind;
  kind = HAS_STEM.test(name) ? readName(name) : null;
  if (kinds.size > 10_000) kinds.clear();
  // A copy, since a slice would keep its whole text alive.
  kinds.set([...name].join(""), kind);
  return kind;
}

function readName(name: string): Kind | null {
  const snake = name
    .replace(/^-D(?=[a-z]+\.)/, "") // A Java property.
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[\W_]+/g, "_")
    .replace(/^_|_$/g, "")
    .toLowerCase();
  if (HARMLESS.test(snake)) return null;
  if (PASSWORD.test(snake)) return "password";
  if (TOKEN.test(snake) || /[A-Z]_AUTH$/.test(name)) return "token";
  if (DIGITS.test(snake)) return "code";
  if (/^key$|session$/.test(snake) && name !== name.toUpperCase()) return "faint";
  return VAGUE.test(snake) && !NAMES_A_THING.test(snake) ? "vague" : null;
}

/** A variable, a template's hole, a mask or a type. */
const STAND_IN =
  /^(?:\$[A-Za-z_]+\d?$|\$[A-Z_][A-Z_\d]*(?![\w!#@%^&*])|\$[({]|\$\d$|\$env:|\{\{|#\{|<[\w .-]+(?:>|$)|<$|&#\d|[{[(][\w .|:-]*(?:[}\])]\W*)?$|--?[a-z][a-z-]*$|%[\w(]*[%)s]$|.*\*{3}|\*\*|(?:op|vault):\/\/|arn:|![A-Z]\w+$|[A-Z]+(?:_[A-Z]+)+[\].,)]*$|(?:PASS|SECRET|TOKEN|KEY|VALUE|TEXT|STRING|PW|NAME)[A-Z]*\W*$)/;
const NO_VALUE =
  /^(?:true|false|yes|no|on|off|null|none|nil|undefined|empty|unset|str(?:ing)?(?:s|Array)?|text|bytes|bool(?:ean)?|int|number|any|required|optional|hidden|masked|include|omit|same-origin|x+|\W+|your[_ -].*|.*(?:\.\.\.|…))$/i;
/** What follows a name in a usage text or an error, rather than its value. */
const PROSE =
  /^(?:flag|option|argument|value|pass(?:word)?|secret|token|key|requires?|needs|must|and|are|for|was|not|can|cannot|with|when|instead|expects?|missing|the|via|has|may|should|will|does|only|from|this|that|invalid|incorrect|wrong|expired|failed|denied|rejected|changed|updated|reset|set|unknown|unchanged|error|sorry|stdin|prompt)\W*$/i;
const PATH =
  /^(?:~|\.{1,2})?\/[a-z._]+(?:[/.-][\w./-]*)?$|^[\w./-]+\.(?:json|ya?ml|txt|pem|key|env|[jt]sx?|py|md)$/;
const CODE =
  /^[A-Za-z_$]+(?:(?:\??\.|::|->)[A-Za-z_]\w*)+!?$|^[&*!]?[A-Za-z_$][\w$.:]*(?:!(?=\())?[([<](?:[\w$."'(), [\]<>]*[)\]>]|[A-Za-z_.]*)$/;
/** A variable that is named for what it holds, as in `password = db_password`. */
export const isVariable = (value: string): boolean =>
  /^[a-z_][A-Za-z_]*$/.test(value) && kindOf(value) !== null;

/** A mark is no secret, though the rest of a value that an earlier release marked in part is. */
const MARKED = /REDACTED(?!_[0-9a-f]{8}[&;,)}\]]\w)|…\[cut/;

/** Whether a value is the thing itself. It is all that is asked where only a secret can stand. */
export const isLiteral = (value: string): boolean =>
  value.length >= 3 && !STAND_IN.test(value) && !NO_VALUE.test(value) && !MARKED.test(value);

/** Long, and with digits or capitals among its letters as no word or identifier has them. */
export const looksRandom = (value: string): boolean =>
  /^[\w+/=.~:%-]{16,}$/.test(value) &&
  /[A-Za-z\d]{11}/.test(value) &&
  (value.match(/[A-Za-z]\d|[a-z][A-Z]{2}/g)?.length ?? 0) >= 2;

/** Capitals, small letters and digits in no order. */
export const isBase62 = (text: string): boolean =>
  /\d/.test(text) && (text.match(/[a-z][A-Z]|[A-Z]\d|\d[A-Z]/g)?.length ?? 0) * 6 >= text.length;

/**
 * How plainly a value is given: `quoted` in quotes or as an argument, as a bare `setting` that fills the rest
 * of its line, or `loose` among other words, where it may be code or prose.
 */
export type Given = "quoted" | "setting" | "loose";

export function isSecret(kind: Kind | null, value: string, given: Given): boolean {
  if (kind === null || !isLiteral(value) || PROSE.test(value) || PATH.test(value)) return false;
  // A label or a message, as translations hold them.
  if (/(?:^| )[Pp]assword[ ?.!]/.test(value) && /^[A-Z][a-z]* \S+ /.test(value)) return false;
  if (kind === "faint") return /^[\w+/=-]{24,}$/.test(value) && isBase62(value);
  if (kind === "code" && /^\d{4}[\d-]{0,10}$|^(?=.*\d)\w{4,5}(?:-\w{4,5})+$/.test(value)) return true;
  if (kind === "vague" || kind === "code") return looksRandom(value) && !CODE.test(value);
  if (given !== "quoted" && (CODE.test(value) || isVariable(value))) return false;
  if (kind === "password" && given !== "loose") return !/^\d{1,3}$/.test(value);
  if (/^https?:/.test(value) || value.includes(" ")) return false;
  const isMixed =
    /[a-z]/i.test(value) &&
    (kind === "password" ? /[\d!@#$%^&*].|[a-z][A-Z][a-z]?[A-Z].*[a-z][A-Z]/ : /\d/).test(`${value} `);
  return value.length >= (isMixed ? 6 : given === "loose" ? 24 : 12);
}
