import { programName } from "../../calls/quote.ts";
import { findInCookies, findInValue } from "./named.ts";
import { isLiteral, kindOf, looksRandom } from "./names.ts";
import { type Usage, usagesOf } from "./usages.ts";

/** Is told of each secret, and which word holds it. -1 is standard input. */
export type FoundInWord = (secret: string, word: number) => void;

const READS_STDIN = /^--?(?:[\w-]*(?:pass|token|secret|key)[\w-]*-(?:stdin|fd)|with-token|with-api-key)\b/;
/** After one of these, a setting's name and its value are two words. */
export const SETTERS = "set|SET|setx|setenv|SetEnv|fastcgi_param|config|add|put|fill|type|connect|modify";
const SETTER = new RegExp(`(?:^|:)(?:${SETTERS})$`);
/** With these `--secret` names one that is kept elsewhere. */
const NAMES_A_SECRET = /^(?:id=|[a-z]+(?:[-_/][a-z]+)+$)/;
/** Any program may take `-u NAME -p PASSWORD`. These take a port, a folder or a database there. */
const NO_SIGN_IN = /^(?:sudo|mysql\w*|mariadb|docker|podman|git|tmux)$/;
/** A script or a subcommand that takes a user's name and then a password. */
export const SETS_PASSWORD =
  /(?:(?:change|set)[-_]?password|(?:create|add)[-_]?(?:user|admin))(?:\.\w+)?(?= |$)/;
const LOOKS_LIKE_PASSWORD = /^(?!.*@.*\.\w+$)(?=.*[a-z])(?=.*[\d!@#%^&*])[^\s/:=]{6,}$/i;
const MAX_WORDS = 100;

/** The indices of the words that hold a usage's secret, each with its value. */
function valuesOf(argv: readonly string[], usage: Usage, stdin?: string): [number, string][] {
  let at = 1;
  for (const words of usage.after) {
    at = argv.findIndex((word, index) => index >= at && words.includes(word)) + 1;
    if (at === 0) return [];
  }
  if (usage.stdin) return stdin === undefined ? [] : stdin.split(/\\n|\n/).map((line) => [-1, line]);
  const rest = [...argv.entries()].slice(usage.flag ? 1 : at);
  if (!usage.flag) {
    const operands = rest.filter(([, word]) => !/^(?:-|\/\w+(?::|$))/.test(word));
    if (usage.last) return operands.length > usage.skip ? operands.slice(-1) : [];
    return operands.length === usage.skip + 1 || usage.part ? operands.slice(usage.skip) : [];
  }
  const values = rest.flatMap(([index, word]): [number, string][] => {
    const attached = usage.flag?.exec(word)?.[1];
    if (attached === "") return usage.attached ? [] : [[index + 1, argv[index + 1] ?? ""]];
    return attached && /^(?:-[^-]|--[\w-]+=|\/\w+:)/.test(word) ? [[index, attached.replace(/^=/, "")]] : [];
  });
  // What follows sshpass's own flag is another program's.
  return argv[0] === "sshpass" ? values.slice(0, 1) : values;
}

/** Finds the secrets among a command's words. A known program may stand anywhere, as after `docker exec db`. */
export function findInArguments(argv: readonly string[], found: FoundInWord, stdin?: string): void {
  let [sets, hasUser, label] = [false, false, ""];
  for (const [at, word] of argv.entries()) {
    for (const usage of usagesOf(programName(word))) {
      for (const [offset, value] of valuesOf(argv.slice(at, at + MAX_WORDS), usage, stdin)) {
        const index = offset < 0 ? offset : at + offset;
        const secret = usage.part ? (usage.part.exec(value)?.slice(1).join("") ?? "") : value;
        if (usage.cookies) findInCookies(value, (cookie) => found(cookie, index));
        else if (isLiteral(secret)) found(secret, index);
      }
    }
    // `tool login TOKEN`, and `tool auth init -t TOKEN`.
    const isBare = at > 1 && /^(?:login|auth|-t|-k)$/.test(argv[at - 1] ?? "") && /^[\w.=-]{24,}$/.test(word);
    if (isBare && argv[0] !== "git" && looksRandom(word)) found(word, at);
    if (stdin && READS_STDIN.test(word) && isLiteral(stdin)) found(stdin, -1);
    const [, name, value] =
      /^(-{0,2}[\w.:/-]+)=(.+)$/s.exec(word.replace(/^--[\w-]+=(?=[\w.-]+=[^=])/, "")) ?? [];
    const next = argv[at + 1];
    // `--set` takes several settings in one word.
    const own = argv[at - 1]?.startsWith("--set") ? value?.replace(/,[\w.]+=.*/s, "") : value;
    if (name && own && !/^--secret$/.test(name)) findInValue(name, own, (secret) => found(secret, at));
    else if (next && next[0] !== "-" && (/^--?\w[\w.-]+$/.test(word) || (sets && at === argv.length - 2))) {
      const isName = /secret$/.test(word) && !/client|app|jwt/.test(word) && NAMES_A_SECRET.test(next);
      if (kindOf(word) && !isName) findInValue(word, next, (secret) => found(secret, at + 1));
    }
    if (hasUser && /^-[pP]$/.test(word) && next && LOOKS_LIKE_PASSWORD.test(next) && isLiteral(next))
      found(next, at + 1);
    if (/^--(?:name|key)$/.test(word) && next && kindOf(next)) label = next;
    if (word === "--value" && next) findInValue(label, next, (secret) => found(secret, at + 1));
    const last = argv.at(-1) ?? "";
    if (
      at < 4 &&
      at < argv.length - 2 &&
      SETS_PASSWORD.test(word) &&
      LOOKS_LIKE_PASSWORD.test(last) &&
      argv.at(-2)?.[0] !== "-" &&
      isLiteral(last)
    )
      found(last, argv.length - 1);
    hasUser ||= /^(?:-[uU]|--user(?:name)?)$/.test(word) && !NO_SIGN_IN.test(argv[0] ?? "");
    sets ||= SETTER.test(word);
  }
}
