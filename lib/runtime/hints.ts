import { surroundingsOf } from "../calls/surroundings.ts";
import type { Bundle } from "./bundle.ts";
import type { Environment, RuntimeCall } from "./decision.ts";
import { type Hint, type Invoked, invocationHints, knowsInvocation } from "./execute.ts";
import { WHOLE_SHELL } from "./rule.ts";
import { expandingOf, valuesOf } from "./serialize/words.ts";
import { locateCommands, wordsIn } from "./shell/locate.ts";

function invocationsIn(call: RuntimeCall): Invoked[] {
  if (!("line" in call)) return [call];
  return locateCommands(call.line).map((command) => {
    const words = wordsIn(command);
    const around = surroundingsOf(command.script, command.words);
    return { argv: valuesOf(words), expanding: expandingOf(words), around };
  });
}

/** Whether the bundle has anything to say about any tool of the call. */
export function knowsCall(bundle: Bundle, call: RuntimeCall, environment: Environment = {}): boolean {
  return invocationsIn(call).some((invocation) => knowsInvocation(bundle, invocation, environment));
}

/** The advice for a call, as it ran, that failed with this output. */
export function hintsFor(
  bundle: Bundle,
  call: RuntimeCall,
  output: string,
  environment: Environment = {},
): Hint[] {
  const shell = "line" in call ? [{ argv: [WHOLE_SHELL] }] : [];
  const hints = [...invocationsIn(call), ...shell].flatMap((invocation) =>
    invocationHints(bundle, invocation, output, environment),
  );
  return [...new Map(hints.map((hint) => [hint.rule, hint])).values()];
}
