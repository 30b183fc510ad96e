import { programName } from "../../calls/quote.ts";
import { findInCookies, findInValue } from "./named.ts";
import { isLiteral, kindOf } from "./names.ts";
import { type Usage, usagesOf } from "./usages.ts";

/** Is told of each secret, and which word holds it. -1 is standard input. */
export type FoundInWord = (secret: string, word: number) => void;

const READS_STDIN = /^--?(?:[\w-]*(?:pass|token|secret|key)[\w-]*-(?:stdin|fd)|with-token|with-api-key)\b/;
/** After one of these, a setting's name and its value are two words. */
export const SETTERS = "set|SET|setx|setenv|config|add|put|fill|type|connect|modify";
const SETTER = new RegExp(`^(?:${SETTERS})$`);
/** With these `--secret` names one that is kept elsewhere. */
const NAMES_A_SECRET = /^(?:id=|[a-z]+(?:[-_/][a-z]+)+$)/;

/** The indices of the words that hold a usage's secret, each with its value. */
function valuesOf(argv: readonly string[], from: number, usage: Usage, stdin?: string): [number, string][] {
  let at = from;
  for (const words of usage.after) {
    at = argv.findIndex((word, index) => index >= at && words.includes(word)) + 1;
    if (at === 0) return [];
  }
  if (usage.stdin) return stdin === undefined ? [] : stdin.split(/\\n|\n/).map((line) => [-1, line]);
  const rest = [...argv.entries()].slice(usage.flag ? from : at);
  if (!usage.flag) {
    const operands = rest.filter(([, word]) => word[0] !== "-");
    return operands.length === usage.skip + 1 || usage.part ? operands.slice(usage.skip) : [];
  }
  const values = rest.flatMap(([index, word]): [number, string][] => {
    const attached = usage.flag?.exec(word)?.[1];
    if (attached === "") return usage.attached ? [] : [[index + 1, argv[index + 1] ?? ""]];
    return attached && /^(?:-[^-]|--[\w-]+=)/.test(word) ? [[index, attached.replace(/^=/, "")]] : [];
  });
  // What follows sshpass's own flag is another program's.
  return argv[from - 1] === "sshpass" ? values.slice(0, 1) : values;
}

/** Finds the secrets among a command's words. A known program may stand anywhere, as after `docker exec db`. */
export function findInArguments(argv: readonly string[], found: FoundInWord, stdin?: string): void {
  let sets = false;
  for (const [at, word] of argv.entries()) {
    for (const usage of usagesOf(programName(word))) {
      for (const [index, value] of valuesOf(argv, at + 1, usage, stdin)) {
        const secret = usage.part ? (usage.part.exec(value)?.slice(1).join("") ?? "") : value;
        if (usage.cookies) findInCookies(value, (cookie) => found(cookie, index));
        else if (isLiteral(secret)) found(secret, index);
      }
    }
    if (stdin && READS_STDIN.test(word) && isLiteral(stdin)) found(stdin, -1);
    const [, name, value] =
      /^(-{0,2}[\w.:/-]+)=(.+)$/s.exec(word.replace(/^--[\w-]+=(?=[\w.-]+=[^=])/, "")) ?? [];
    const next = argv[at + 1];
    if (name && value && !/^--secret$/.test(name)) findInValue(name, value, (secret) => found(secret, at));
    else if (next && next[0] !== "-" && (/^--?\w[\w.-]+$/.test(word) || (sets && at === argv.length - 2))) {
      const isName = /secret$/.test(word) && !/client|app|jwt/.test(word) && NAMES_A_SECRET.test(next);
      if (kindOf(word) && !isName) findInValue(word, next, (secret) => found(secret, at + 1));
    }
    sets ||= SETTER.test(word);
  }
}
