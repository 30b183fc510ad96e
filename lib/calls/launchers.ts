import { LAUNCHERS, programIs } from "../lexicon/programs.ts";
import { programName } from "./quote.ts";

/** Any other flag may take a value, or be the caller's mistake. */
const INTERPRETER_SWITCH = /^(-[uBIx]|--no-warnings|--enable-source-maps)$/;

/**
 * The index of the script in `python3 SCRIPT ARG…` or `python3 -m MODULE ARG…`, else 0. Its arguments are its
 * own, so a rule about them must not reach every script. One with none is left to its interpreter, since
 * agents write hundreds that run once.
 */
export function interpretedIndex(words: readonly string[]): number {
  const name = programName(words[0] ?? "");
  if (!programIs(name, "scriptHost")) return 0;
  let at = 1;
  while (INTERPRETER_SWITCH.test(words[at] ?? "")) at++;
  if (words[at] === "-m" && name.startsWith("python")) at++;
  // These have subcommands too.
  const script = /^(bun|tsx)$/.test(name) ? /^[^-].*[./]/ : /^[^-]/;
  return at + 1 < words.length && script.test(words[at] ?? "") ? at : 0;
}

/** The index of the word that names the real program or script. */
export function programIndex(words: readonly string[]): number {
  const start = launchedIndex(words);
  return start + interpretedIndex(start === 0 ? words : words.slice(start));
}

/** The index of the program that `env`, `npx`, `timeout` and their like start. */
export function launchedIndex(words: readonly string[]): number {
  let start = 0;
  for (;;) {
    const name = programName(words[start] ?? "");
    const pair = LAUNCHERS.get(`${name} ${words[start + 1]}`);
    const launcher = pair ?? LAUNCHERS.get(name);
    if (!launcher) return start;
    let next = start + (pair ? 2 : 1);
    while (/^(-|[A-Za-z_]\w*=)/.test(words[next] ?? "")) {
      next += launcher.valued.includes(words[next] ?? "") ? 2 : 1;
    }
    next += launcher.operands ?? 0;
    if (next >= words.length) return start;
    start = next;
  }
}

/** The index of the script in `bash -lc SCRIPT`, or -1. */
export function scriptIndex(argv: readonly string[]): number {
  if (!programIs(programName(argv[0] ?? ""), "shell")) return -1;
  // The shell's own options end at its first plain word: in `bash -e run.sh -c`, the `-c` is the script's.
  let [at, inline] = [1, false];
  for (; /^[-+]/.test(argv[at] ?? ""); at++) {
    inline ||= /^-[a-zA-Z]*c/.test(argv[at] ?? "");
    if (/^([-+][a-zA-Z]*[oO]|--rcfile|--init-file)$/.test(argv[at] ?? "")) at++;
  }
  return inline && at < argv.length ? at : -1;
}

/** How deep `sh -c "sh -c …"` is followed. */
export const MAX_NESTED_SHELLS = 3;
