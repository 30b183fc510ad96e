import type { JsonObject } from "../../calls/json.ts";
import type { Result } from "../draft.ts";
import type { Format } from "../format.ts";
import { derivedSession } from "../key.ts";
import type { Ledger } from "../ledger.ts";
import { argumentsOf, numberOf, objectOf, objectsOf, textOf, timeOf } from "../values.ts";
import { failedIf, unmarkedResult } from "./unmarked.ts";

const CONTROL_KEYS = /^(?:[CM]-\S{1,5}|Enter|Escape|Tab|Up|Down|q|:w?q!?)?$/;

/** terminus types into a terminal: only keystrokes that are no control keys are a command. */
function typedCommand(call: JsonObject): string | null {
  const keys = textOf(objectOf(call.arguments).keystrokes)?.trim() ?? "";
  return CONTROL_KEYS.test(keys) ? null : keys;
}

function resultOf(result: JsonObject): Result {
  const extra = objectOf(result.extra);
  const read = unmarkedResult(result.content);
  const exitCode = numberOf(extra.exit_code ?? extra.returncode) ?? read.exitCode;
  return failedIf(exitCode || extra.is_error || extra.isError || extra.error, { ...read, exitCode });
}

/** Shares out one screen among the commands that it echoes. What precedes the first echo is earlier output. */
function screenResults(calls: JsonObject[], screen: string): Result[] {
  // The terminal wraps lines mid-word, so an echo is sought by its beginning.
  let from = 0;
  const starts = calls.map((call) => {
    const echo = typedCommand(call)?.split("\n", 1)[0]?.slice(0, 30);
    const start = echo ? screen.indexOf(echo, from) : -1;
    if (echo && start >= 0) from = start + echo.length;
    return start;
  });
  const unclaimed =
    from === 0 ? calls.findLastIndex((call) => call.function_name !== "mark_task_complete") : -1;
  return starts.map((start, index) => {
    if (start < 0) return { status: "ok", output: index === unclaimed ? screen : "" };
    const part = screen.slice(
      start,
      starts.find((next) => next > start),
    );
    return { status: "ok", output: part.slice(part.indexOf("\n") + 1) };
  });
}

function resultsOf(calls: JsonObject[], results: JsonObject[]): (Result | undefined)[] {
  if (results.some((result) => result.source_call_id)) {
    const byId = new Map(results.map((result) => [result.source_call_id, resultOf(result)]));
    return calls.map((call) => byId.get(call.tool_call_id));
  }
  if (results.length === 0 || (results.length === calls.length && !calls.some(typedCommand)))
    return results.map(resultOf);
  return screenResults(calls, results.map((result) => resultOf(result).output).join("\n"));
}

/** Files that a trajectory refers to are not followed: their paths cannot be trusted. */
function readTrajectory(ledger: Ledger, record: JsonObject, parent: string | null): void {
  const about = objectOf(record.agent);
  const steps = objectsOf(record.steps);
  const harness = textOf(about.name) ?? "agent";
  const own = textOf(record.trajectory_id);
  const session = parent ?? textOf(record.session_id) ?? own ?? derivedSession([about, steps.slice(0, 3)]);
  for (const tool of objectsOf(about.tool_definitions)) ledger.schema(harness, tool);
  for (const step of steps.filter((each) => each.is_copied_context !== true)) {
    const calls = objectsOf(step.tool_calls);
    const results = resultsOf(calls, objectsOf(objectOf(step.observation).results));
    const batch = `${own ?? session}/${textOf(step.step_id)}`;
    for (const [index, call] of calls.entries()) {
      const typed = typedCommand(call);
      const draft = {
        id: textOf(call.tool_call_id),
        name: textOf(call.function_name),
        input: argumentsOf(call.arguments),
        commands: typed === null ? undefined : [typed],
        agent: parent === null ? null : (own ?? harness),
        time: timeOf(step.timestamp),
        harnessVersion: textOf(about.version),
        model: textOf(step.model_name ?? about.model_name),
      };
      ledger.call({ ...draft, session, batch, harness }, results[index]);
    }
    ledger.tokens(batch, numberOf(objectOf(step.metrics).completion_tokens));
  }
  for (const inner of objectsOf(record.subagent_trajectories)) readTrajectory(ledger, inner, session);
}

export const atif: Format = {
  name: "atif",
  detect: (record) => textOf(record.schema_version)?.startsWith("ATIF") ?? false,
  open: (ledger) => ({ read: (record) => readTrajectory(ledger, record, null) }),
};
