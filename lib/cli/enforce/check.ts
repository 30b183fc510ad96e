import { readFileSync } from "node:fs";
import { loadBundle } from "../../adapters/delivery/load.ts";
import { localEnvironment } from "../../adapters/environment.ts";
import { parseExact, stringifyLike } from "../../adapters/numbers.ts";
import { say, warn } from "../../adapters/stderr.ts";
import { joinWords } from "../../calls/quote.ts";
import { SanchoError } from "../../errors.ts";
import { decide } from "../../runtime/decide.ts";
import type { RuntimeCall } from "../../runtime/decision.ts";
import { hintsFor } from "../../runtime/hints.ts";
import { textOf } from "../../text.ts";
import { BUNDLE_HELP, type CommandLine, command, print, programOf, sourceOf, usageError } from "./command.ts";

const HELP = `Usage: sancho check --bundle B -- PROGRAM [ARG...]
       sancho check --bundle B --tool SERVER/NAME --input JSON
       sancho check --bundle B --line SHELL_LINE

Decides a call and prints it as it would run. Nothing is run or recorded.
Under a forgive rule, the faults that remain are named too.
Exits with 1 if the call is refused, or if there is no good bundle.

${BUNDLE_HELP}
  --input JSON    the tool's input; - reads it from stdin (default: {})
  --json          print {outcome, argv | tool and input | line, notes, message, steps, release, advice}`;

const OPTIONS = { tool: { type: "string" }, input: { type: "string" }, line: { type: "string" } } as const;

function callOf(given: CommandLine<typeof OPTIONS>, inputText: string): RuntimeCall {
  const { tool, line } = given.values;
  const forms = [tool ?? given.values.input, line, given.program[0] ?? given.words[0]].filter(
    (form) => form !== undefined,
  );
  if (forms.length !== 1)
    throw usageError("Give one call: a program after --, --tool with --input, or --line.");
  if (line !== undefined) return { line };
  if (tool === undefined && given.values.input === undefined) return { argv: programOf(given) };
  if (!tool || !/^[^/]+\/./s.test(tool)) throw usageError("Name the tool as --tool SERVER/NAME.");
  const input = parseExact(inputText);
  if (input === undefined) throw usageError("--input is not valid JSON.");
  return { tool, input };
}

function printed(call: RuntimeCall, inputText: string): string {
  if ("argv" in call) return joinWords(call.argv);
  return "line" in call ? call.line : `${call.tool} ${stringifyLike(inputText, call.input)}`;
}

export const main = command(HELP, OPTIONS, async (line) => {
  const source = sourceOf(line.values);
  const inputText = line.values.input === "-" ? textOf(readFileSync(0)) : (line.values.input ?? "{}");
  const call = callOf(line, inputText);
  const { bundle, warnings } = await loadBundle(source, { fresh: true });
  if (!bundle) throw new SanchoError("invalid", `${warnings[0]}.`);
  for (const warning of warnings) warn(warning);

  const decision = decide(bundle, call, localEnvironment());
  const forgiving = {
    ...bundle,
    rules: bundle.rules.filter(({ type, observe }) => type === "forgive" && !observe),
  };
  const answers = decision.outcome === "reject" ? [] : hintsFor(forgiving, decision, "", localEnvironment());
  const advice = answers.map((hint) => hint.advice).join(" ") || undefined;
  if (line.values.json) print(stringifyLike(inputText, { ...decision, advice }));
  else if (decision.outcome === "reject") say(`reject: ${decision.message}`);
  else {
    say([decision.outcome, decision.notes.join("; ")].filter(Boolean).join(": "));
    if (advice) say(advice);
    print(printed(decision, inputText));
  }
  return decision.outcome === "reject" ? 1 : 0;
});
