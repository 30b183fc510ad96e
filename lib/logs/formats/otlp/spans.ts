import type { JsonObject } from "../../../calls/json.ts";
import type { Result } from "../../draft.ts";
import { globalCallKey, localCallKey } from "../../key.ts";
import type { Ledger } from "../../ledger.ts";
import { argumentsOf, contentText, objectOf, objectsOf, textOf, timeOf } from "../../values.ts";
import { unmarkedResult } from "../unmarked.ts";
import { attributesOf, hexId } from "./attributes.ts";

interface Span {
  fields: JsonObject;
  attributes: JsonObject;
  service: string | null;
  trace: string;
  id: string | null;
  time: number | null;
}

function spanOf(fields: JsonObject, resource: JsonObject): Span {
  return {
    fields,
    attributes: attributesOf(fields.attributes ?? fields.tags),
    service: textOf(resource["service.name"]),
    trace:
      hexId(fields.traceId ?? fields.traceID ?? fields.trace_id ?? objectOf(fields.context).trace_id) ??
      "trace",
    id: hexId(fields.spanId ?? fields.spanID ?? fields.span_id ?? objectOf(fields.context).span_id),
    time: timeOf(
      fields.startTimeUnixNano ?? fields.start_time_unix_nano ?? fields.startTime ?? fields.start_time,
    ),
  };
}

/** The spans of an OTLP export, of Tempo's or Jaeger's, or a flat one. */
export function spansOf(record: JsonObject): Span[] {
  const exported = objectsOf(record.resourceSpans ?? record.resource_spans ?? record.batches).flatMap(
    (batch) => {
      const resource = attributesOf(objectOf(batch.resource).attributes);
      const scopes = objectsOf(batch.scopeSpans ?? batch.scope_spans ?? batch.instrumentationLibrarySpans);
      return scopes.flatMap((scope) => objectsOf(scope.spans).map((span) => spanOf(span, resource)));
    },
  );
  const listed = [record, ...objectsOf(record.data)].flatMap((trace) => objectsOf(trace.spans));
  const flat = [record, ...listed].map((span) =>
    spanOf(span, attributesOf(objectOf(span.resource).attributes)),
  );
  return [
    ...exported,
    ...flat.filter((span) => span.id !== null && ("attributes" in span.fields || "tags" in span.fields)),
  ];
}

const isMcp = ({ attributes }: Span): boolean => attributes["mcp.method.name"] === "tools/call";
const isTool = (span: Span): boolean =>
  isMcp(span) ||
  span.attributes["gen_ai.operation.name"] === "execute_tool" ||
  span.attributes["openinference.span.kind"] === "TOOL";

function resultOf({ fields, attributes }: Span): Result {
  const status = objectOf(fields.status);
  const code =
    textOf(status.code ?? status.status_code ?? fields.status_code ?? attributes["otel.status_code"]) ?? "";
  const time = timeOf(fields.endTimeUnixNano ?? fields.end_time_unix_nano ?? fields.end_time);
  const result = unmarkedResult(
    attributes["gen_ai.tool.call.result"] ??
      attributes["output.value"] ??
      attributes["gcp.vertex.agent.tool_response"],
  );
  if (!/^2$|error/i.test(code) && !attributes["error.type"] && attributes.error !== true)
    return { ...result, time };
  const exceptions = objectsOf(fields.events).map(
    (event) => attributesOf(event.attributes)["exception.message"],
  );
  const texts = [
    result.output,
    status.message ?? status.description ?? attributes["otel.status_description"],
    ...exceptions,
  ];
  const output = [...new Set(texts.map(contentText).filter(Boolean))].join("\n");
  return { ...result, status: "failed", output: output || contentText(attributes["error.type"]), time };
}

function readSchemas(ledger: Ledger, { attributes }: Span, harness: string): void {
  const offered = Object.keys(attributes).filter((name) => name.endsWith("tool.json_schema"));
  const definitions = [
    ...objectsOf(argumentsOf(attributes["gen_ai.tool.definitions"])),
    ...offered.map((name) => objectOf(argumentsOf(attributes[name]))),
  ];
  const parameters = objectOf(argumentsOf(attributes["tool.parameters"]));
  if (parameters.type === "object") definitions.push({ name: attributes["tool.name"] ?? null, parameters });
  for (const definition of definitions) ledger.schema(harness, definition);
}

/** Reads the tool spans of one export, and returns how many it had to reject for naming no tool. */
export function readSpans(ledger: Ledger, record: JsonObject): number {
  const spans = spansOf(record).sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
  const sessions = new Map<string, string>();
  const models = new Map<string, string>();
  for (const { trace, attributes } of spans) {
    const session = textOf(
      attributes["gen_ai.conversation.id"] ?? attributes["session.id"] ?? attributes["mcp.session.id"],
    );
    const model = textOf(attributes["gen_ai.request.model"] ?? attributes["llm.model_name"]);
    if (session && !sessions.has(trace)) sessions.set(trace, session);
    if (model && !models.has(trace)) models.set(trace, model);
  }
  let rejected = 0;
  for (const span of spans) {
    const { attributes, fields, trace, time, service } = span;
    const harness = service && !service.startsWith("unknown_service") ? service : "agent";
    readSchemas(ledger, span, harness);
    if (!isTool(span)) continue;
    const name = textOf(
      attributes["gen_ai.tool.name"] ?? attributes["tool.name"] ?? fields.name ?? fields.operationName,
    );
    if (name === null) {
      rejected++;
      continue;
    }
    // An MCP call has a client's span and, as its child, a server's. The client's names the call.
    const parentId = hexId(fields.parentSpanId ?? fields.parent_span_id);
    const served = isMcp(span) && /^2$|server/i.test(textOf(fields.kind) ?? "");
    const id = textOf(
      attributes["gen_ai.tool.call.id"] ?? attributes["tool.id"] ?? attributes["jsonrpc.request.id"],
    );
    const given =
      attributes["gen_ai.tool.call.arguments"] ??
      attributes["input.value"] ??
      attributes["gcp.vertex.agent.tool_call_args"];
    const draft = {
      key:
        globalCallKey(id ?? "") ??
        localCallKey(served && parentId ? [trace, parentId, id] : [trace, span.id ?? time, id]),
      id: id ?? span.id,
      session: sessions.get(trace) ?? trace,
      name: name.replace(/^(?:execute_tool|tools\/call) /, ""),
      input: given === undefined ? null : argumentsOf(given),
    };
    ledger.call({ ...draft, time, harness, model: models.get(trace) }, resultOf(span));
  }
  return rejected;
}
