import { POSIX_SYNTAX } from "../../diagnose/argv/powershell.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import type { MistakeEvidence, ToolEvidence } from "../evidence.ts";
import { scoped } from "../paths.ts";
import { CURES } from "./cures.ts";
import { argsAfter, validDepth, wordsAsPath } from "./fault.ts";
import { isPositional, readInvocation, textOf } from "./reading.ts";

const POWERSHELL_ADVICE = new Map([
  [
    "&&",
    "Windows PowerShell has no && or ||. Separate commands with ; or, to stop at a failure, write FIRST; if ($?) { SECOND }.",
  ],
  [
    "<",
    "PowerShell has no < or <<. Pipe the text in: Get-Content FILE | PROGRAM, or a here-string @' … '@ | PROGRAM.",
  ],
  ["if or for", "This is PowerShell. Write if (CONDITION) { … } and foreach ($item in LIST) { … }."],
]);

function charactersToQuote(detail: string): string | undefined {
  if (detail === "parentheses") return "()";
  const character = /^unquoted (.)/.exec(detail)?.[1];
  return character === "[" ? "[]" : character;
}

export function escapingAdvice(cause: string): string | undefined {
  const characters = charactersToQuote(cause);
  return characters ? `Put an argument that holds ${characters} in single quotes.` : CURES.get(cause)?.advice;
}

/** Rules for text that a shell or a program took for its own syntax. They need no fix: the error shows the cause. */
export function escapingLessons(mistake: MistakeEvidence, evidence: ToolEvidence): RuleBody[] {
  const advice = POWERSHELL_ADVICE.get(mistake.fingerprint.detail);
  const contains = POSIX_SYNTAX.get(mistake.fingerprint.detail)?.cues.find((cue) =>
    mistake.error.includes(cue),
  );
  if (advice && contains) return [{ type: "hint", tool: evidence.tool, contains, advice }];
  const reading = readInvocation(mistake.invocation, evidence);
  const depth = validDepth(mistake, reading);
  const scope = { tool: evidence.tool, ...scoped(wordsAsPath(reading.words.slice(0, depth))) };
  const characters = charactersToQuote(mistake.fingerprint.detail);
  // An older runtime quotes past `&name=` only if the rule names `&`.
  if (characters && mistake.line)
    return [{ type: "quote", ...scope, characters: characters.replace("?", "?&") }];
  const cause = CURES.get(mistake.fingerprint.detail);
  if (!cause) return [];
  const cue = cause.cue.exec(mistake.error)?.[0];
  const inline = argsAfter(reading, depth).find(
    (arg) => arg.opaque && !isPositional(arg) && textOf(arg.value).includes("`"),
  );
  return [
    ...(mistake.fingerprint.detail === "backticks" && inline?.param.startsWith("--")
      ? [
          {
            type: "reject" as const,
            ...scope,
            param: inline.param,
            contains: "`",
            expansion: true,
            message: cause.advice,
          },
        ]
      : []),
    ...(cue ? [{ type: "hint" as const, ...scope, contains: cue, advice: cause.advice }] : []),
  ];
}
