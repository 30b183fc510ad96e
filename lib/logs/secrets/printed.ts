import { isSecret, looksRandom } from "./names.ts";

const LONE_WORD = /^\s*"?([^\s"]{8,4000})"?\s*$/;
const PRINTS_PASSWORD =
  /passw|\bpass show|\bop read|SecretString|with-decryption|\bget secret|secrets? (?:versions access|show)|kv get|\/secrets\/|_(?:PASS|SECRET)\b/i;
const PRINTS_TOKEN = /token|secret|credential|[_./ -]key\b|apikey|genkey|openssl rand/i;
/** These print names and ids, whatever they speak of. */
const PRINTS_OTHER =
  /\b(?:git|find|ls|grep|rg|wc|which|\w+sum|docker (?:run|build|create)|create|apply|delete)\s/;

/** The one word that a command such as `gh auth token` or `echo $DB_PASSWORD` printed. */
export function printedSecret(commands: readonly string[], output: string): string | undefined {
  const word = output.length < 5000 ? LONE_WORD.exec(output)?.[1] : undefined;
  const line = word && commands.at(-1);
  if (!word || !line || line.length > 500 || line.includes(word) || /^https?:|^[{[/]|[=:][^=]/.test(word))
    return undefined;
  if (PRINTS_OTHER.test(line)) return undefined;
  if (PRINTS_PASSWORD.test(line) && isSecret("password", word, "loose")) return word;
  return PRINTS_TOKEN.test(line) && looksRandom(word) ? word : undefined;
}
