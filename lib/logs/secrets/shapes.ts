import { eachMatch, type Found } from "./found.ts";
import { isLiteral, looksRandom } from "./names.ts";

interface Shape {
  /** A cheap test that the pattern could match. Neighbours that share one pay for it once. */
  hint: RegExp;
  /** Its one group is the secret, and ends the match. */
  pattern: RegExp;
  accepts?: (secret: string) => boolean;
}

const AT = /@/;

const SHAPES: Shape[] = [
  {
    hint: /PRIVATE KEY/,
    // A key that was cut off has no closing line: then it ends with its base64.
    pattern:
      /(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:[^-]|-(?!----)){0,16000}-----END [A-Z0-9 ]{0,50}-----|[\w+/=\s\\]{0,16000}))/g,
    accepts: () => true,
  },
  { hint: AT, pattern: /:\/\/[^\s:/"']{0,200}:([^\s/"']{1,500}|(?!\d+\/)[^\s@"']{1,100})(?=@[\w[/$|#])/g },
  { hint: AT, pattern: /https?:\/\/([\w-]{20,200})(?=:?@\w)/g },
  // Go's and Oracle's data source names.
  {
    hint: /@[tu/]/,
    pattern: /(?<![\w.-])[\w.-]{1,64}:(?!\/\/)([^\s"'`]{1,200})(?=@(?:tcp\(|unix\(|\/\w+["'?]))/g,
  },
  { hint: AT, pattern: /jdbc:oracle:\w+:\w+\/([^\s"']{1,200})(?=@)/g },
  // Beside a user's name, a bare key is that user's.
  {
    hint: /"username"/,
    pattern: /"username": ?"[^"]{1,60}",\s*"key": ?"([\w-]{20,200})/g,
    accepts: (key) => isLiteral(key) && looksRandom(key),
  },
  // .pgpass: host, port, database, user and password.
  {
    hint: /:(?:\d{4,5}|\*):[\w*-]+:[\w*]/,
    pattern:
      /(?<=^|[\s"'])(?:\*|[a-z][\w-]*(?:\.[\w-]+)*|[\d.]{7,15})(?<!\.(?:[jt]sx?|py|go|rs|c|h|log|txt|md)):(?:\d{4,5}|\*):(?:\*|[a-z][\w-]*):(?:\*|[a-z][\w.@-]*):((?:[^\s"'\\]|\\[:\\])+)(?=$|["'\r\n]|\\n| >)/gim,
  },
  {
    hint: /[?&](?:sig|key|code|X-Amz-S|X-Goog-S|Signature)/,
    pattern: /[?&](?:sig|signature|key|code|X-(?:Amz|Goog)-Signature)=([\w%+/=-]{20,500})/gi,
  },
  // Whoever knows a webhook's or a bot's address can post to it.
  {
    hint: /hook/,
    pattern:
      /(?:hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/|\/IncomingWebhook\/)([\w/-]{20,200})/g,
  },
  {
    hint: /hook|:AA/,
    pattern: /(?:\/(?:web)?hooks?\/|\d{8}:(?=AA[\w-]{30}))([\w-]{20,200})(?![\w.-])/g,
    accepts: looksRandom,
  },
  {
    hint: /earer /,
    pattern: /[Bb]earer ([\w+/.~|-]{16,8000}=*)/g,
    accepts: (token) => isLiteral(token) && looksRandom(token),
  },
  { hint: /IDENTIFIED|identified/, pattern: /identified (?:with \w{1,40} )?by \\?["']([^\n"'\\]{3,500})/gi },
  { hint: /IDENTIFIED BY /, pattern: /IDENTIFIED BY ([^\s"'\\;]{3,100})/g },
  { hint: /btoa\(/, pattern: /btoa\(["'][\w.@-]+:([^\n"']{3,200})/g },
  { hint: /SETUSER /, pattern: /SETUSER [^\n]{1,100}?>([^\s"']{3,200})/g },
  {
    hint: /AUTH |> auth /,
    pattern:
      /(?:(?:^|["'])AUTH|\d> (?:AUTH|auth)) (?:[\w-]+ )?(?!LOGIN|PLAIN)([^\s"'\\]{6,200})(?=$|\\[rn])/gm,
  },
  // What is written to a file that is named for a secret.
  {
    hint: /echo |printf /,
    pattern:
      /\b(?:echo|printf)(?: -n| ["']?%s(?:\\n)?["']?)? ["']?([^\s"'=:]{6,500})(?=["']? *(?:>|\| *(?:sudo )?tee) *\S*(?:pass(?:word|wd|phrase)?|secret|token|[._-]key|_pw)(?:\.txt)?(?![\w./-]))/g,
  },
  // A link that signs its holder in, and the APIs that take their key in the path.
  {
    hint: /:\/\//,
    pattern:
      /(?:\/(?:reset|magic|invit|verif|confirm|activat)[\w-]*|(?:infura\.io|alchemy\.com)\/v\d)\/([\w-]{24,200})(?![\w./-])/g,
    accepts: looksRandom,
  },
  // What a script of expect's answers to a prompt.
  {
    hint: /send/,
    pattern: /ass(?:word|phrase)[^\n;]{0,20}[;\s{]+send(?:line)?[ (](?:-- )?\\?["']([^\n"'\\]{3,500})/g,
  },
  // A Kubernetes Secret holds its values in base64, under any name.
  {
    hint: /Secret\b(?<=kind"?: "?Secret)/,
    pattern:
      /^[ \t]+"?(?!name|uid|kind|type)[\w.-]+"?: "?((?=[^\n]*[A-Z])(?:[A-Za-z\d+/]{4}){2,}(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?)(?="?,?$)/gm,
  },
  { hint: /SecureString/, pattern: /ConvertTo-SecureString (?:-\w+ )*["']([^\n"']{3,500})/g },
  { hint: /SecureString/, pattern: /["']([^\n"']{3,500})(?=["'] *\| *ConvertTo-SecureString)/g },
  { hint: /base64/, pattern: /["' ][\w.@-]+:([^\s"'/]{3,200})(?=["']? *\| *base64)/g },
  { hint: /PRAGMA /, pattern: /PRAGMA (?:re)?key ?= ?\\?["']([^\n"'\\]{3,500})/g },
  {
    hint: /stringData/,
    pattern:
      /: ?["']?(?<=stringData(?:":\s*\{[^{}]{0,500}|:\n(?: {2,}[^\n]{1,200}\n){0,20} {2,})(?<![\w.-])(?![\w.-]*(?:user|name|host|port|url))[\w.-]+"?: ?["']?)([^\s"'{}]{6,500})/g,
  },
  // A password's hash can be cracked.
  {
    hint: /\$(?:2[aby]|[156y]|apr1|argon2id?)\$/,
    pattern: /\$(?:2[aby]|[156y]|apr1|argon2id?)\$([\w./+$=,]{20,300})/g,
  },
];

const ANY_HINT = new RegExp([...new Set(SHAPES.map(({ hint }) => hint.source))].join("|"));

/** Finds the secrets that stand in a syntax of their own. */
export function findShaped(text: string, found: Found): void {
  if (!ANY_HINT.test(text)) return;
  let tested: RegExp | undefined;
  let hinted = false;
  for (const { hint, pattern, accepts = isLiteral } of SHAPES) {
    if (hint !== tested) hinted = hint.test(text);
    tested = hint;
    if (!hinted) continue;
    eachMatch(text, pattern, ({ 0: match, 1: secret = "", index }) => {
      if (accepts(secret)) found(secret, index + match.length - secret.length);
    });
  }
}
