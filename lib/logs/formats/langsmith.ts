import { isObject, type Json, type JsonObject, parseJson } from "../../calls/json.ts";
import { objectOf, objectsOf, textOf } from "../values.ts";
import { type Step, traceFormat } from "./traces.ts";
import { parsePython } from "./unmarked.ts";

/** A tool's input that was traced as text is put under `input`, as JSON or as Python prints it. */
function inputOf({ inputs }: JsonObject): Json | undefined {
  const { input, ...others } = objectOf(inputs);
  const parsed =
    typeof input === "string" && Object.keys(others).length === 0
      ? (parseJson(input) ?? parsePython(input))
      : null;
  return isObject(parsed) ? parsed : inputs;
}

/** A run with those below it, or a page of runs. */
function stepsOf(run: JsonObject): Step[] {
  const below = objectsOf(run.child_runs ?? run.runs).flatMap(stepsOf);
  if (typeof run.run_type !== "string" || !("inputs" in run && "id" in run)) return below;
  const extra = objectOf(run.extra);
  const about = objectOf(extra.metadata);
  const step: Step = {
    kind: run.run_type === "tool" ? "tool" : run.run_type === "llm" ? "model" : "other",
    id: run.id,
    trace: run.trace_id,
    // A run's own `session_id` is its project.
    session: about.thread_id ?? about.session_id ?? about.conversation_id,
    name: run.name,
    callId: extra.tool_call_id,
    model: about.ls_model_name,
    start: run.start_time,
    end: run.end_time,
    input: inputOf(run),
    output: objectOf(run.outputs).output ?? run.outputs,
    error: textOf(run.error),
  };
  return [step, ...below];
}

export const langSmith = traceFormat("langsmith", stepsOf);
