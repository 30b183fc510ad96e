import { canonicalJson, type Json, type JsonObject } from "../../../calls/json.ts";
import { keepLatest } from "../../../memo.ts";
import type { Result } from "../../draft.ts";
import type { Reader } from "../../format.ts";
import { globalCallKey, localCallKey } from "../../key.ts";
import type { Ledger } from "../../ledger.ts";
import { argumentsOf, contentText, objectOf, objectsOf, textOf } from "../../values.ts";
import { unmarkedResult } from "../unmarked.ts";
import { refusedSpans } from "./ai-sdk.ts";
import { attributesOf } from "./attributes.ts";
import { type Span, spansOf } from "./shapes.ts";

/** A span is written when it ends, so the one that names the session comes after the calls, and they wait. */
const WAITING_SPANS = 500;
const REMEMBERED_TRACES = 10_000;

const isMcp = ({ attributes }: Span): boolean => attributes["mcp.method.name"] === "tools/call";
const isTool = (span: Span): boolean =>
  isMcp(span) ||
  "ai.toolCall.name" in span.attributes ||
  span.attributes["gen_ai.operation.name"] === "execute_tool" ||
  span.attributes["openinference.span.kind"] === "TOOL";

function resultOf({ fields, attributes, end: time }: Span): Result {
  const status = objectOf(fields.status);
  const code =
    textOf(status.code ?? status.status_code ?? fields.status_code ?? attributes["otel.status_code"]) ?? "";
  const result = unmarkedResult(
    attributes["gen_ai.tool.call.result"] ??
      attributes["output.value"] ??
      attributes["ai.toolCall.result"] ??
      attributes["gcp.vertex.agent.tool_response"],
  );
  if (!/^2$|error/i.test(code) && !attributes["error.type"] && attributes.error !== true)
    return { ...result, time };
  const exceptions = objectsOf(fields.events ?? fields.logs).map(
    (event) => attributesOf(event.attributes ?? event.fields)["exception.message"],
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
    ...[attributes["ai.prompt.tools"] ?? []].flat().map((tool) => objectOf(argumentsOf(tool))),
    ...offered.map((name) => objectOf(argumentsOf(attributes[name]))),
  ];
  const parameters = objectOf(argumentsOf(attributes["tool.parameters"]));
  if (parameters.type === "object") definitions.push({ name: attributes["tool.name"] ?? null, parameters });
  for (const definition of definitions) ledger.schema(harness, definition);
}

const byStart = (a: Span, b: Span): number => (a.time ?? 0) - (b.time ?? 0);

const sessionOf = ({ attributes }: Span): string | null =>
  textOf(
    attributes["gen_ai.conversation.id"] ??
      attributes["session.id"] ??
      attributes["mcp.session.id"] ??
      attributes["ai.telemetry.metadata.sessionId"],
  );

const harnessOf = ({ service }: Span): string =>
  service && !service.startsWith("unknown_service") ? service : "agent";

const nameOf = ({ attributes, fields }: Span): string | undefined =>
  textOf(
    attributes["gen_ai.tool.name"] ??
      attributes["tool.name"] ??
      attributes["ai.toolCall.name"] ??
      fields.name ??
      fields.operationName,
  )?.replace(/^(?:execute_tool|tools\/call) /, "");

const callIdOf = ({ attributes }: Span): string | null =>
  textOf(attributes["gen_ai.tool.call.id"] ?? attributes["tool.id"] ?? attributes["ai.toolCall.id"]);

function inputOf({ attributes }: Span): Json {
  const given =
    attributes["gen_ai.tool.call.arguments"] ??
    attributes["input.value"] ??
    attributes["ai.toolCall.args"] ??
    attributes["gcp.vertex.agent.tool_call_args"];
  return given === undefined ? null : argumentsOf(given);
}

/** One MCP call can have a span of the agent's, under it the client's, and under that the server's. */
function keyOf(span: Span, byId: Map<string, Span>, depth = 0): string {
  const { attributes, fields, trace, parent } = span;
  const above = isMcp(span) && depth < 2 ? byId.get(`${trace}/${parent}`) : undefined;
  if (above && nameOf(above)?.endsWith(nameOf(span) ?? "")) return keyOf(above, byId, depth + 1);
  const request = textOf(attributes["jsonrpc.request.id"]);
  // The server's span may arrive alone, and then takes the key that its parent has.
  const served = isMcp(span) && /^2$|server/i.test(textOf(fields.kind ?? attributes["span.kind"]) ?? "");
  // The AI SDK tells of a failed call in a second span too, which has only the call in common with the first.
  const isAiSdk =
    attributes["ai.toolCall.id"] &&
    !attributes["gen_ai.operation.name"] &&
    !attributes["openinference.span.kind"];
  const own = isAiSdk ? [nameOf(span), canonicalJson(inputOf(span))] : (span.id ?? span.time);
  const owner = served && parent ? parent : own;
  return globalCallKey(callIdOf(span) ?? "") ?? localCallKey([trace, owner, request ?? callIdOf(span)]);
}

/** Reads tool spans, each with the session and model that other spans of its trace name. */
export class SpanReader implements Reader {
  /** Tool spans that named no tool. */
  rejected = 0;
  private readonly traces = new Map<string, { session: string | null; model: string | null }>();
  private readonly waiting: Span[] = [];

  constructor(private readonly ledger: Ledger) {}

  read(record: JsonObject): void {
    for (const span of spansOf(record).sort(byStart)) {
      const known = this.traces.get(span.trace) ?? { session: null, model: null };
      known.session ??= sessionOf(span);
      known.model ??= textOf(span.attributes["gen_ai.request.model"] ?? span.attributes["llm.model_name"]);
      this.traces.set(span.trace, known);
      readSchemas(this.ledger, span, harnessOf(span));
      if (isTool(span) && nameOf(span) === undefined) this.rejected++;
      else this.waiting.push(...(isTool(span) ? [span] : refusedSpans(span)));
    }
    if (this.waiting.length > WAITING_SPANS * 2) this.release(this.waiting.length - WAITING_SPANS);
    keepLatest(this.traces, REMEMBERED_TRACES);
  }

  end(): void {
    this.release(this.waiting.length);
  }

  /** A span that cannot be read is reported once the others have been. */
  private release(count: number): void {
    const byId = new Map(this.waiting.map((span) => [`${span.trace}/${span.id}`, span]));
    const failures: unknown[] = [];
    for (const span of this.waiting.splice(0, count).sort(byStart)) {
      try {
        this.readCall(span, keyOf(span, byId));
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }

  private readCall(span: Span, key: string): void {
    const { attributes, trace, time } = span;
    const known = this.traces.get(trace);
    const draft = {
      key,
      keyHoldsNoText: !attributes["ai.toolCall.id"],
      id: callIdOf(span) ?? textOf(attributes["jsonrpc.request.id"]) ?? span.id,
      session: known?.session ?? sessionOf(span) ?? trace,
      name: nameOf(span) ?? null,
      input: inputOf(span),
    };
    this.ledger.witness({ ...draft, time, harness: harnessOf(span), model: known?.model }, resultOf(span));
  }
}
