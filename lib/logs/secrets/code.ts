import { findInArguments } from "./arguments.ts";
import { eachMatch, type Found } from "./found.ts";
import { isSecret, kindOf, looksRandom } from "./names.ts";

/** The functions that take a secret under no telling name, by how many arguments precede it. */
const FUNCTIONS = [
  "bcrypt(?:js)?\\.(?:hash|hashSync|hashpw|compare)|crypt|password_hash|generate_password_hash|Fernet|hmac\\.new|Algorithm\\.HMAC\\d+|cookieParser",
  "(?:auth|creds|credentials) ?= ?|auth\\.basic|\\w*(?:Basic|Digest)Auth\\w*|\\w*Credentials?|login|signIn|auth|authenticate|basic_auth|simple_bind_s|jwt\\.(?:sign|verify|encode|decode)|createHmac|WiFi\\.begin",
  "PlainAuth|getConnection|mysqli(?:_connect)?|mysql_connect|PDO|Sequelize|create_(?:super)?user|signInWithEmailAndPassword",
];
const CALL = new RegExp(
  `\\((?<=\\b(?:${FUNCTIONS.map((names) => `(${names})`).join("|")}|(\\w*Client|Bot|Stripe))\\()`,
  "g",
);
const TEXT = String.raw`(\\?["'])((?:(?!\1)[^\n]){0,500})\1`;
const ARGUMENT = new RegExp(
  String.raw`\s*(?:[bN]?${TEXT}|\{[^{}]*\}|[\w$.]+(?:\([^()]*\)|\[[^\]]*\])?)[\w.()]*?\s*([,)])`,
  "y",
);
const LIST = /[[(]\s*(?=\\?["'][\w./-]+\\?["'],\s*\\?["'])/g;

type Argument = { text: string; start: number } | null;

/** The arguments from `at` on, each of which is a quoted text or null. */
function argumentsAt(source: string, at: number): Argument[] {
  const all: Argument[] = [];
  const list = source.slice(at, at + 2000).replace(/(["'\w])\s*\](?=\s*(?:[,)]|$))|(["'])\s*\]/m, "$1$2)");
  ARGUMENT.lastIndex = 0;
  for (let match = ARGUMENT.exec(list); match; match = match[3] === "," ? ARGUMENT.exec(list) : null) {
    const { 0: whole, 1: quote, 2: text, index } = match;
    all.push(quote && text ? { text, start: at + index + whole.indexOf(quote) + quote.length } : null);
  }
  return all;
}

/** Finds the secrets that code passes by position: to a function, in a command's list of words, or to SQL's INSERT. */
export function findInCode(source: string, found: Found): void {
  if (!/["']/.test(source)) return;
  eachMatch(source, CALL, (call) => {
    const position = call.slice(1).findIndex(Boolean);
    const given = argumentsAt(source, call.index + 1);
    // A client takes its key in any place.
    const secrets = position < FUNCTIONS.length ? [given[position]] : [];
    for (const each of given)
      if (
        each &&
        (secrets.includes(each)
          ? isSecret("password", each.text, "quoted")
          : looksRandom(each.text) && /^[\w+/=.-]{24,}$/.test(each.text))
      )
        found(each.text, each.start);
  });
  eachMatch(source, LIST, ({ 0: opening, index }) => {
    const words = argumentsAt(source, index + opening.length);
    findInArguments(
      words.map((word) => word?.text ?? "$value"),
      (secret, at) => words[at] && found(secret, words[at].start + words[at].text.lastIndexOf(secret)),
    );
  });
  eachMatch(
    source,
    /\) *(?:VALUES|values)(?<=\(([\w\s,"`]{1,500})\) *\w+)/g,
    ({ 0: lead, 1: columns = "", index }) => {
      const kinds = columns.split(",").map((column) => kindOf(column.trim()));
      const rows = source.slice(index + lead.length, index + 8000).split(";", 1)[0] ?? "";
      if (!kinds.some(Boolean)) return;
      eachMatch(rows, /(?<=^\s*|\),\s*)\(/g, (row) => {
        for (const [at, cell] of argumentsAt(source, index + lead.length + row.index + 1).entries())
          if (cell && isSecret(kinds[at] ?? null, cell.text, "quoted")) found(cell.text, cell.start);
      });
    },
  );
}
