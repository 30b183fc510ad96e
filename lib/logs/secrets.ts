import { VENDOR_HINT, VENDOR_TOKEN } from "./vendor-tokens.ts";

export interface SecretRule {
  /** Global. Its first group leads up to the secret, which is its second and ends the match. */
  pattern: RegExp;
  /** A cheap test that the pattern could match. Neighbours that share one pay for it once. */
  hint: RegExp;
  accepts?: (secret: string, lead: string) => boolean;
}

const NAME =
  "(?:pass(?:word|wd|phrase)|[_-]pass|[_-]pwd?|secret|token|credentials?|" +
  "(?:api|access|secret|private|account|auth|signing|encryption|license|master|subscription)[_-]?key(?:[_-]?base)?)";
/** `STRIPE_KEY` and `TOKEN_PROD` may hold a secret, but so named are `SORT_KEY` and `TOKEN_TYPE`. */
const VAGUE_NAME = "(?:[_.-](?:key|pat|auth|salt)|(?:secret|token|password|key)(?:_[a-z\\d]{1,12}){1,2})";
const NAME_HINT =
  /[:=](?<=(?:word|wd|pw|phrase|pass|secret|token|credentials?|key|base)\\?["']?[ \t]{0,20}.)/i;
const SECRET_NAME = new RegExp(`(?:${NAME}|^(?:(?:proxy-)?authorization|(?:set-)?cookie|pwd|pass))$`, "i");
const VAGUE_MEMBER = new RegExp(`(?:${VAGUE_NAME}|^auth)$`, "i");
const PASSWORD_NAME = /pass|pw|secret/i;
const HARMLESS_NAME = /(?:page|next|continuation|cursor|sync|max|unexpected|invalid|unknown)[_ -]?token/i;
const NAMES_NO_SECRET =
  /(?:_|\b)(?:id|idempotency|cache|public|pub|sort|partition|object|s3|sha\d*|hash|name|file|path|url|arn)(?:_|\b)/i;
const STAND_IN =
  /^(?:\$[A-Za-z_]\w*$|\$[A-Z_]+\b|\$[({\d]|\$env:|[<{[(-]|%[\w(]*[%)s]$|\*\*)|^(?:true|false|null|none|nil|undefined|string|str|required|optional|x+|\.+|…|\W)$/i;
const METAVARIABLE = /^[A-Z_]+[\].,)]*$/;
const CODE = /^[A-Za-z_]+(?:\.[A-Za-z_]\w*)+[;,]?$|[(<]/;

/** A token is told from a word by its look. A password may be any word, where it is plainly assigned. */
function isSecretValue(value: string, name: string, assigned: boolean): boolean {
  if (STAND_IN.test(value) || METAVARIABLE.test(value) || HARMLESS_NAME.test(name)) return false;
  if (assigned && PASSWORD_NAME.test(name)) return true;
  if (CODE.test(value) || /^[~.]?\/[a-z._]/.test(value)) return false;
  if (/\d/.test(value) && /[a-z]/i.test(value)) return value.length >= 6;
  return value.length >= (assigned ? 12 : 24) && !value.includes(" ");
}

/** Long, and with digits among its letters as no word or identifier has them. */
const looksRandom = (value: string): boolean =>
  /^[\w+/=.~:-]{16,}$/.test(value) &&
  /[A-Za-z\d]{12}/.test(value) &&
  (value.match(/[A-Za-z]\d/g)?.length ?? 0) >= 2;

const isVagueSecret = (value: string, name: string): boolean =>
  looksRandom(value) && !NAMES_NO_SECRET.test(name) && !HARMLESS_NAME.test(name);

/** Whether a JSON member such as `"password": …` holds a secret. */
export function isSecretMember(name: string, value: string): boolean {
  if (value === "") return false;
  if (!SECRET_NAME.test(name))
    return value.length >= 16 && VAGUE_MEMBER.test(name) && isVagueSecret(value, name);
  return isSecretValue(value, /authorization|cookie/i.test(name) ? "secret" : name, true);
}

const notStandIn = (secret: string): boolean => !STAND_IN.test(secret) && !METAVARIABLE.test(secret);
const PREFIX = "(?:(?:page|next|continuation|cursor|sync|max|unexpected|invalid|unknown)[_ -]?)?";
const QUOTE = String.raw`\\?["']`;
/** A quoted value may hold spaces. */
const VALUE = String.raw`((?<=["'])[^\n"'\\]{3,500}|[^\s"'\x60\\&;]{3,2000})`;
const OPENING = String.raw`(?:${QUOTE}(?=[^\s"']))?`;
const SAME_COMMAND = String.raw`(?:[^\n|;&]|(?<=\\)\n){0,300}?`;

/** Programs that take a password in a way of their own. */
const PASSWORD_ARGUMENTS = [
  String.raw`curl ${SAME_COMMAND}(?:-u|--user|--proxy-user)[ =]?["']?[^\s:"']{0,100}:`,
  String.raw`\bhttps? ${SAME_COMMAND}(?<= )(?:-a|--auth)[ =]["']?[^\s:"']{1,100}:`,
  `(?:mysql(?:dump|admin)?|mariadb)${SAME_COMMAND} -p${OPENING}`,
  `(?:sshpass|(?:docker|podman|az|oc|registry) login${SAME_COMMAND}|mongo(?:sh|dump|restore)? ${SAME_COMMAND}) -p ?${OPENING}`,
  `(?:redis-cli${SAME_COMMAND} -a|sqlcmd${SAME_COMMAND} -P|ldap\\w{3,6} ${SAME_COMMAND} -w|-(?:store|key)pass) ${OPENING}`,
  `secret set ${SAME_COMMAND} (?:-b|--body)[ =]${OPENING}`,
  "-pass(?:in|out)? pass:",
].join("|");

/** What follows a flag's name in a usage text or an error, rather than its value. */
const PROSE =
  /^(?:flag|option|argument|value|text|password|secret|requires?|needs|must|and|for|was|not|can|cannot|with|when|instead|expects?|missing|the|via|has|may|should|will|does|only|from)\W*$/i;

export const SECRET_RULES: SecretRule[] = [
  {
    hint: /PRIVATE KEY/,
    // A key that was cut off has no closing line: then it ends with its base64.
    pattern:
      /()(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:[^-]|-(?!----)){0,16000}-----END [A-Z0-9 ]{0,50}-----|[\w+/=\s\\]{0,16000}))/g,
  },
  { hint: VENDOR_HINT, pattern: new RegExp(String.raw`(\b|\\n)(${VENDOR_TOKEN})`, "g") },
  {
    hint: /hooks\.slack|\/webhooks\/|:AA/,
    pattern:
      /(hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/|\d{8}:(?=AA[\w-]{33}))([\w/-]{20,200})/g,
  },
  {
    hint: /@/,
    pattern: /(:\/\/[^\s:/"']{0,200}:)([^\s/"']{1,500}|(?!\d+\/)[^\s@"']{1,100})(?=@[\w[])/g,
    accepts: notStandIn,
  },
  { hint: /@/, pattern: /(https?:\/\/)([\w-]{20,200})(?=:?@\w)/g },
  {
    hint: /[?&](?:sig|key|code|X-Amz-S|X-Goog-S|Signature)/,
    pattern: /([?&](?:sig|signature|key|code|X-(?:Amz|Goog)-Signature)=)([\w%+/=-]{20,500})/gi,
  },
  {
    hint: /authorization|bearer/i,
    pattern:
      /(authorization\\?["']? ?[:=] ?\\?["']?(?:(?:bearer|basic|token|bot|api-?key|key|ssws|oauth) )?|bearer )([\w+/=.~:|-]{6,8000})/gi,
    accepts: (secret, lead) =>
      notStandIn(secret) &&
      !(/^bearer/i.test(lead) && /=[^=]/.test(secret)) &&
      (/[\d=]|.[A-Z]/.test(secret) || /[:=].*[a-z] $/i.test(lead)),
  },
  {
    hint: /cookie/i,
    pattern: /(cookie(?:\\?["']?: ?| (?=["']))\\?["']?)([\w.-]{1,100}=[^\r\n"'\\]{4,4000})/gi,
  },
  {
    hint: / -(?:[uabpPw]|-user|-proxy-user|-auth|-body|storepass|keypass)/,
    pattern: new RegExp(`(${PASSWORD_ARGUMENTS})${VALUE}`, "g"),
    accepts: notStandIn,
  },
  { hint: /curl /, pattern: /(curl [^\n|;]{0,300}?(?:-u|--user)[ =]?["']?)([\w-]{20,200})(?=:["' ]|:$)/g },
  {
    hint: /-stdin|--with-token|sudo -S/,
    pattern:
      /((?:echo(?: -n)?|printf(?: ["']?%s["']?)?) ["']?)([^\s"'|]{3,500})(?=["']? ?\|[^\n|;]{0,200}?(?:--password-stdin|--with-token|sudo -S))/g,
    accepts: notStandIn,
  },
  {
    hint: NAME_HINT,
    pattern: new RegExp(
      String.raw`(${PREFIX}${NAME}\\?["']?[ \t]{0,20}(?::=|=>|[:=])[ \t]{0,20}${QUOTE})([^\s"'\\][^\n"'\\]{2,2000})(?=${QUOTE})`,
      "gi",
    ),
    accepts: (secret, lead) => isSecretValue(secret, lead, true),
  },
  {
    hint: NAME_HINT,
    pattern: new RegExp(
      String.raw`(${PREFIX}(?:${NAME}|(?<=;)pwd)(?:=|[ \t]{1,20}= |:[ \t]{0,20}))([^\s"'\x60\\&;,)}\]]{3,2000})`,
      "gi",
    ),
    // In `DB_PASSWORD: word` the capitals show a setting, where `password: word` may be prose or a type.
    accepts: (secret, lead) =>
      isSecretValue(secret, lead, /\w=$|^_?PASS(?:WORD)?: $/.test(lead) && !CODE.test(secret)),
  },
  {
    hint: /[:=](?= ?\\?["']?[\w+/=.~:-]{16})(?<=(?:key|pat|auth|salt|(?:secret|token|password|key)_\w{1,25})\\?["']? ?.)/i,
    pattern: new RegExp(
      String.raw`(\b[\w-]{0,40}?(?:${VAGUE_NAME}|(?<=")auth)\\?["']? ?[:=] ?\\?["']?)([\w+/=.~:-]{16,2000})`,
      "gi",
    ),
    accepts: isVagueSecret,
  },
  {
    hint: /--[\w-]{0,40}(?:pass|secret|token|key|credential)/,
    pattern: new RegExp(`(--[a-z-]{0,30}(?:${NAME}|(?<=-)pass) ${OPENING})${VALUE}`, "g"),
    accepts: (secret, lead) => isSecretValue(secret, lead, /["']$/.test(lead) || !PROSE.test(secret)),
  },
  {
    hint: /value(?<=(?:word|pass|secret|token|key)\\?["']?[,\s\\]{1,40}["']?value)/i,
    // The name is one member and the value the next, as in Kubernetes and ECS.
    pattern: new RegExp(
      String.raw`(${NAME}\\?["']?[,\s]{1,40}\\?["']?value\\?["']?[:=] ?${OPENING})${VALUE}`,
      "gi",
    ),
    accepts: (secret, lead) => isSecretValue(secret, lead, true),
  },
  {
    hint: /[>'](?<=(?:word|secret|token|key)>|(?:word|by) ')/i,
    pattern: new RegExp(
      String.raw`(<\w{0,30}${NAME}>(?=[^<\n]{3,500}</)|(?:(?:with|login|encrypted|(?:user|role) \S{1,64}) password|identified (?:with \w{1,40} )?by) ')([^\n<']{3,500})`,
      "gi",
    ),
    accepts: notStandIn,
  },
  {
    hint: /config(?:ure)? (?:set|add)|setenv |login /,
    // A setting's name and its value as two words, or a line of .netrc.
    pattern: new RegExp(
      String.raw`((?:(?:config|configure) (?:set|add)(?: --?\w{1,12})?|setenv) \S{0,100}?${NAME}["']? ${OPENING}|\blogin \S{1,100}\s{1,10}password )${VALUE}`,
      "gi",
    ),
    accepts: (secret, lead) => !PROSE.test(secret) && isSecretValue(secret, lead, true),
  },
];
