import type { Environment } from "../decision.ts";
import type { Located } from "./locate.ts";

/** Where PowerShell ends a word or a string elsewhere than a POSIX shell: its escapes, here-strings and comments. */
const OWN_SYNTAX = /`|@['"]|--%|<#|\S(?:''|"")|\\(?:['"\s;|&$]|$)|[‘’“”]/;

/** What PowerShell reads in its own way: a path's backslash, a splat, `-a.b`, and quotes, which 5.1 drops. */
const DELICATE = [/\\/g, /\s@/g, /\s-\w+\./g, /"/g];

export const readsAsPosix = (line: string): boolean => !OWN_SYNTAX.test(line);

/** Corrected words are written for a POSIX shell, so a rewrite stands only if PowerShell reads them alike. */
export const suitsPowerShell = (line: string, mended: string): boolean =>
  readsAsPosix(mended) && DELICATE.every((mark) => mended.match(mark)?.length === line.match(mark)?.length);

const CMDLET = /^[A-Z][a-z]\w*-[A-Z][a-z]\w*$/;

/** Few harnesses say which shell runs a line, but a cmdlet or `$env:` shows it. */
export function isPowerShell(commands: readonly Located[], { shell }: Environment): boolean {
  if (shell === "powershell" || shell === "pwsh") return true;
  return commands.some(
    ({ words }) =>
      CMDLET.test(words[0]?.value ?? "") ||
      words.some(({ value, expands }) => expands && /\$env:\w/i.test(value)),
  );
}
