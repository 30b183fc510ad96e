import { POSIX_SYNTAX } from "../../diagnose/argv/powershell.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import type { MistakeEvidence, ToolEvidence } from "../evidence.ts";
import { scoped } from "../paths.ts";
import { argsAfter, validDepth, wordsAsPath } from "./fault.ts";
import { isPositional, readInvocation, textOf } from "./reading.ts";

/** By the cause that diagnosis names: what the shell prints, and what to do about it. */
const CAUSES = new Map([
  [
    "backticks",
    {
      cue: "command not found",
      advice:
        "The shell runs whatever stands between backticks, even in double quotes. Put such text in single quotes, or in a file.",
    },
  ],
  [
    "leading =",
    { cue: "= not found", advice: "zsh looks up a word that starts with = as a program. Put it in quotes." },
  ],
  [
    "leading dash",
    {
      cue: "unrecognized option",
      advice: "An argument that starts with a dash is read as a flag. Put -- before it.",
    },
  ],
  [
    "unbalanced quote",
    {
      cue: "unmatched",
      advice: "A quote was never closed. Put the text in single quotes, and write each ' in it as '\\''.",
    },
  ],
]);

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
  return characters
    ? `Put an argument that holds ${characters} in single quotes.`
    : CAUSES.get(cause)?.advice;
}

/** Rules for text that the shell took for its own syntax. They need no fix: the error shows the cause. */
export function escapingLessons(mistake: MistakeEvidence, evidence: ToolEvidence): RuleBody[] {
  if (!mistake.line) return [];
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
  if (characters) return [{ type: "quote", ...scope, characters: characters.replace("?", "?&") }];
  const cause = CAUSES.get(mistake.fingerprint.detail);
  if (!cause) return [];
  const inline = argsAfter(reading, depth).find(
    (arg) => arg.opaque && !isPositional(arg) && textOf(arg.value).includes("`"),
  );
  return [
    ...(inline?.param.startsWith("--")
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
    ...(mistake.error.includes(cause.cue)
      ? [{ type: "hint" as const, ...scope, contains: cause.cue, advice: cause.advice }]
      : []),
  ];
}
