import type { RuleBody } from "../runtime/rule.ts";
import type { MistakeEvidence, ToolEvidence } from "./evidence.ts";
import { argsAfter, validDepth, wordsAsPath } from "./fault.ts";
import { scoped } from "./paths.ts";
import { isPositional, readInvocation, textOf } from "./reading.ts";

/** A URL's query and a bracketed key are globs to a shell. `*` is left out: it is usually meant as one. */
const GLOB_CHARACTERS = ["?", "[", "]"];

/** Rules for text that the shell took for its own syntax. They need no fix: the error names the word. */
export function escapingLessons(mistake: MistakeEvidence, evidence: ToolEvidence): RuleBody[] {
  if (!mistake.line) return [];
  const reading = readInvocation(mistake.invocation, evidence);
  const depth = validDepth(mistake, reading);
  const scope = { tool: evidence.tool, ...scoped(wordsAsPath(reading.words.slice(0, depth))) };
  return argsAfter(reading, depth).flatMap((arg): RuleBody[] => {
    const text = textOf(arg.value);
    if (!arg.opaque) return [];
    if (text.includes("`") && !isPositional(arg)) {
      const message = `The shell runs whatever stands between backticks in double quotes. Put the text of ${arg.param} in single quotes, or in a file.`;
      return [{ type: "reject", ...scope, param: arg.param, contains: "`", message }];
    }
    const held = GLOB_CHARACTERS.filter((character) => text.includes(character));
    if (held.length === 0 || !mistake.error.includes(text.split("&")[0] ?? text)) return [];
    return [{ type: "quote", ...scope, characters: held.includes("?") ? "?" : "[]" }];
  });
}
