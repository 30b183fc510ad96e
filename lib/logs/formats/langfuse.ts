import type { JsonObject } from "../../calls/json.ts";
import { contentText, objectOf, objectsOf } from "../values.ts";
import { type Step, traceFormat } from "./traces.ts";

/** The API and the pages write names in camel case, exports to a bucket in snake case. */
const isObservation = (row: JsonObject): boolean =>
  typeof row.type === "string" &&
  /^[A-Z]{4,10}$/.test(row.type) &&
  "id" in row &&
  (("traceId" in row && "startTime" in row) || ("trace_id" in row && "start_time" in row));

/** An observation, a page of them, or a trace with its own. */
function stepsOf(record: JsonObject): Step[] {
  const trace = objectOf(record.trace ?? record);
  const rows = [record, ...objectsOf(record.observations ?? trace.observations ?? record.data)];
  return rows.filter(isObservation).map((row) => ({
    kind: row.type === "TOOL" ? "tool" : row.type === "GENERATION" ? "model" : "other",
    id: row.id,
    trace: row.traceId ?? row.trace_id,
    session: row.sessionId ?? row.session_id ?? trace.sessionId,
    name: row.name,
    model: row.model ?? row.provided_model_name,
    start: row.startTime ?? row.start_time,
    end: row.endTime ?? row.end_time,
    input: row.input,
    output: row.output,
    error: row.level === "ERROR" ? contentText(row.statusMessage ?? row.status_message) : null,
  }));
}

export const langfuse = traceFormat("langfuse", stepsOf);
