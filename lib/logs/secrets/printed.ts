import type { Call } from "../../calls/call.ts";
import { isObject } from "../../calls/json.ts";
import { isSecret, looksRandom } from "./names.ts";

const LONE_WORD = /^\s*(?:1[\t→])?"?([^\s"]{8,4000})"?\s*$/;
const PRINTS_PASSWORD =
  /passw|\bpass show|\bop read|SecretString|with-decryption|\bget secret|secrets? (?:versions access|show)|kv get|\/secrets\/|_(?:PASS|SECRET)\b/i;
const PRINTS_TOKEN =
  /token|secret|credential|[_./ -]key\b|apikey|genkey|openssl rand|pwgen|urandom|randomBytes/i;
/** These print names and ids, whatever they speak of. */
const PRINTS_OTHER =
  /\b(?:git|find|ls|grep|rg|wc|which|\w+sum|docker (?:run|build|create)|create|apply|delete)\s/;

/** What these print is the password itself, so it may be any word. */
const PRINTS_ONLY_PASSWORD =
  /^(?:(?:echo|printenv) "?\$?\{?\w*(?:PASS|SECRET)\w*\}?"?|cat \S*(?:pass|secret)\S*|(?:pass show|op read) .*)$|password.*base64 (?:-d|--decode)/i;

/** The one word that a call such as `gh auth token`, `echo $DB_PASSWORD` or a server's `get_secret` gave. */
export function printedSecret({ commands, name, input }: Call, output: string): string | undefined {
  const word = output.length < 5000 ? LONE_WORD.exec(output)?.[1] : undefined;
  const line = word && (commands.at(-1) ?? [name, ...Object.values(isObject(input) ? input : {})].join(" "));
  if (!word || !line || line.length > 500 || line.includes(word) || /^https?:|^[{[/]|[=:][^=]/.test(word))
    return undefined;
  if (PRINTS_OTHER.test(line)) return undefined;
  if (PRINTS_ONLY_PASSWORD.test(line) && isSecret("password", word, "setting")) return word;
  if (commands.length > 0 && PRINTS_PASSWORD.test(line) && isSecret("password", word, "loose")) return word;
  return (PRINTS_TOKEN.test(line) || PRINTS_PASSWORD.test(line)) && looksRandom(word) ? word : undefined;
}
