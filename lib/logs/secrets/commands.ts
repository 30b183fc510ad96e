import { SETS_PASSWORD, SETTERS } from "./arguments.ts";
import { findInHits } from "./command-lines.ts";
import { eachMatch, type Found } from "./found.ts";
import { kindOf } from "./names.ts";
import { PROGRAMS, usagesOf } from "./usages.ts";

/** These only choose the lines that are worth parsing: those with a known program, or a telling flag or setting. */
const PROGRAM = new RegExp(`\\b(${[...PROGRAMS].join("|")})(?:\\.exe)?(?![^ \\n"'])`, "g");
const FLAG = / (--?[\w.-]{1,80})(?=[ =]["']?([\w.-]{2,80}(?==))?)/g;
const SETTING = new RegExp(`\\b(?:${SETTERS})(?= ([^\\n]{5,200}))`, "g");
const SIGN_IN = / (?:-[uU] \S+ [^\n]{0,200}?-[pP] |(?:login|auth|-[tk]) [\w.=-]{24})/g;
const SCRIPT = new RegExp(SETS_PASSWORD, "g");
const MAX_NESTING = 3;

function hitsIn(text: string): number[] {
  const hits: number[] = [];
  eachMatch(text, PROGRAM, ({ 1: program = "", index }) => {
    const rest = text.slice(index, index + 4000);
    if (usagesOf(program).some(({ hint }) => hint.test(rest))) hits.push(index);
  });
  if (text.includes(" -"))
    eachMatch(text, FLAG, ({ 1: flag = "", 2: name = "", index }) => {
      if (kindOf(flag) || kindOf(name) || /^--(?:with-token|value)$/.test(flag)) hits.push(index + 1);
    });
  eachMatch(text, SIGN_IN, ({ index }) => hits.push(index + 1));
  eachMatch(text, SCRIPT, ({ index }) => hits.push(index));
  eachMatch(text, SETTING, ({ 0: setter, 1: rest = "", index }) => {
    if (rest.split(" ", 6).slice(0, -1).some(kindOf)) hits.push(index + setter.length);
  });
  return hits.sort((a, b) => a - b);
}

/** Finds the secrets in the arguments of the commands in a text: a shell line, or a script, log or error that holds one. */
export function findInLines(text: string, found: Found, depth = 0): void {
  const hits = depth <= MAX_NESTING && text.includes(" ") ? hitsIn(text) : [];
  if (hits.length > 0) findInHits(text, hits, found, (word, within) => findInLines(word, within, depth + 1));
}
