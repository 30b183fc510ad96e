export interface SecretRule {
  /** Global. The secret is its last group, and ends the match. */
  pattern: RegExp;
  /** A cheap test that the pattern could match. */
  hint: RegExp;
  accepts?: (secret: string, lead: string) => boolean;
}

// The shapes that gitleaks and secretlint know vendors' tokens by. A test holds them to secretlint's.
const VENDOR_TOKENS = [
  /gh[pousr]_[A-Za-z0-9]{30,255}|github_pat_\w{30,255}/,
  /gl(?:pat|ptt|dt|rt|cbt|oas|soat)-[\w.-]{20,255}/,
  /sk-(?:ant|proj|svcacct|admin|or|lf)-[\w-]{20,400}|sk-[A-Za-z0-9]{20,255}/,
  /[sr]k_(?:live|test|prod)_[A-Za-z0-9]{10,255}|whsec_[A-Za-z0-9+/]{24,255}/,
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/,
  /AIza[\w-]{35}|ya29\.[\w.-]{20,2000}|GOCSPX-[\w-]{20,64}/,
  /xox[abeoprs]-\d[\w-]{8,255}|xapp-\d-[\w-]{10,255}/,
  /npm_[A-Za-z0-9]{36,64}|pypi-AgE[\w-]{40,1000}|rubygems_[a-f0-9]{48}|dckr_(?:pat|oat)_[\w-]{20,64}/,
  /(?:hf|gsk|r8)_[A-Za-z0-9]{30,255}|(?:xai|pplx|tvly)-[A-Za-z0-9-]{30,255}/,
  /lin_(?:api|oauth)_\w{32,128}|ntn_[A-Za-z0-9]{40,64}|figd_[\w-]{30,255}|ATATT3[\w=-]{40,400}/,
  /SG\.[\w-]{16,32}\.[\w-]{30,64}|shp(?:at|ca|pa|ss)_[A-Za-z0-9]{32,64}|PMAK-[a-f0-9-]{50,64}/,
  /do[opr]_v1_[a-f0-9]{64}|dapi[a-f0-9]{32}|sbp_[a-f0-9]{40}|vc[piakr]_[A-Za-z0-9]{20,64}/,
  /hv[sbr]\.[\w-]{24,400}|dp\.(?:pt|st)\.[\w.]{40,100}|ops_eyJ[\w+/=-]{100,2000}|AGE-SECRET-KEY-1\w{58}/,
  /gl(?:c|sa)_[\w+/=]{32,400}|sntry[su]_[\w+/=]{40,400}|tskey-[a-z]{3,8}-[\w-]{20,128}/,
  /eyJ(?<!-eyJ)[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{0,2000}/,
];
const VENDOR = VENDOR_TOKENS.map((token) => token.source).join("|");

const NAME =
  "(?:pass(?:word|wd|phrase)|[_-]pass|[_-]pwd|secret|token|credentials?|" +
  "(?:api|access|secret|private|account|auth|signing|encryption|license|master)[_-]?key(?:[_-]?base)?)";
const NAME_HINT = /(?:word|wd|phrase|pass|secret|token|credentials?|key|base)\\?["']? ?[:=]/i;
const SECRET_NAME = new RegExp(`(?:${NAME}|^(?:authorization|cookie|pwd|pass))$`, "i");
const PASSWORD_NAME = /pass|pwd|secret/i;
const HARMLESS_NAME = /(?:page|next|continuation|cursor|sync|max|unexpected|invalid|unknown)[_ -]?token/i;
const STAND_IN =
  /^[$<{[(%*-]|^(?:true|false|null|none|nil|undefined|string|str|required|optional|x+|\.+|…)$/i;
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

/** Whether a JSON member such as `"password": …` holds a secret. */
export function isSecretMember(name: string, value: string): boolean {
  if (value === "" || !SECRET_NAME.test(name)) return false;
  return isSecretValue(value, /^(authorization|cookie)$/i.test(name) ? "secret" : name, true);
}

const notStandIn = (secret: string): boolean => !STAND_IN.test(secret) && !METAVARIABLE.test(secret);
const PREFIX = "(?:(?:page|next|continuation|cursor|sync|max|unexpected|invalid|unknown)[_ -]?)?";
const BARE = String.raw`([^\s"'\x60\\&;,)}\]]{3,2000})`;

export const SECRET_RULES: SecretRule[] = [
  {
    hint: /PRIVATE KEY/,
    // A key that was cut off has no closing line: then it ends with its base64.
    pattern:
      /()(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:[^-]|-(?!----)){0,16000}-----END [A-Z0-9 ]{0,50}-----|[\w+/=\s\\]{0,16000}))/g,
  },
  { hint: /[\w.+/-]{18}/, pattern: new RegExp(String.raw`(\b|\\n)(${VENDOR})`, "g") },
  {
    hint: /hooks\.slack|\/webhooks\//,
    pattern:
      /(hooks\.slack\.com\/(?:services|workflows)\/|discord(?:app)?\.com\/api\/webhooks\/)([\w/-]{20,200})/g,
  },
  { hint: /@/, pattern: /(:\/\/[^\s:/@"']{0,200}:)([^\s/"']{1,500})(?=@[\w[])/g, accepts: notStandIn },
  { hint: /@/, pattern: /(https?:\/\/)([\w-]{20,200})(?=@\w)/g },
  {
    hint: /[?&](?:sig|key|X-Amz-S)/,
    pattern: /([?&](?:sig|signature|key|X-Amz-Signature)=)([\w%+/=-]{20,500})/g,
  },
  {
    hint: /authorization|bearer/i,
    pattern:
      /(authorization\\?["']?[:=] ?\\?["']?(?:(?:bearer|basic|token|bot) )?|bearer )([\w+/=.~-]{6,8000})/gi,
    accepts: (secret, lead) =>
      notStandIn(secret) && (/[\d=]|.[A-Z]/.test(secret) || /[:=].*[a-z] $/i.test(lead)),
  },
  { hint: /cookie:/i, pattern: /(cookie: ?)([\w.-]{1,100}=[^\r\n"']{4,4000})/gi },
  {
    hint: /curl |mysql|sshpass|login |redis-cli/,
    pattern:
      /(curl [^\n|;]{0,300}?(?:-u|--user)[ =]?["']?[^\s:"']{1,100}:|mysql(?:dump|admin)? (?:[^\n|;]{0,200}? )?-p["']?|(?:sshpass|(?:docker|podman|az) login[^\n|;]{0,200}?) -p ?["']?|redis-cli[^\n|;]{0,200}? -a ["']?)([^\s"']{3,200})/g,
    accepts: notStandIn,
  },
  {
    hint: NAME_HINT,
    pattern: new RegExp(
      String.raw`(${PREFIX}${NAME}\\?["']? ?(?::=|=>|[:=]) ?\\?["'])([^\s"'\\][^\n"'\\]{2,2000})(?=\\?["'])`,
      "gi",
    ),
    accepts: (secret, lead) => isSecretValue(secret, lead, true),
  },
  {
    hint: NAME_HINT,
    pattern: new RegExp(`(${PREFIX}${NAME}(?:=| = |: ?))${BARE}`, "gi"),
    accepts: (secret, lead) => isSecretValue(secret, lead, /\w=$/.test(lead) && !CODE.test(secret)),
  },
  {
    hint: /--[\w-]{0,40}(?:pass|secret|token|key|credential)/,
    pattern: new RegExp(
      String.raw`(--[a-z-]{0,30}${NAME} (?:["'](?=[^\s"']))?)((?<=["'])[^\n"']{3,500}|[^\s"'\x60\\&;]{3,2000})`,
      "g",
    ),
    accepts: (secret, lead) => isSecretValue(secret, lead, /["']$/.test(lead) || !PROSE.test(secret)),
  },
];

/** What follows a flag's name in a usage text or an error, rather than its value. */
const PROSE =
  /^(?:flag|option|argument|value|text|password|secret|requires?|needs|must|and|for|was|not|can|cannot|with|when|instead|expects?|missing|the|via|has|may|should|will|does|only|from)\W*$/i;
