import type { JsonObject } from "../../../calls/json.ts";
import { numberOf, objectOf, objectsOf, textOf, timeOf } from "../../values.ts";
import { attributesOf, hexId } from "./attributes.ts";

export interface Span {
  fields: JsonObject;
  attributes: JsonObject;
  service: string | null;
  trace: string;
  id: string | null;
  parent: string | null;
  time: number | null;
  end: number | null;
}

function spanOf(fields: JsonObject, service: string | null): Span {
  const context = objectOf(fields.context);
  const time = timeOf(
    fields.startTimeUnixNano ?? fields.start_time_unix_nano ?? fields.startTime ?? fields.start_time,
  );
  const microseconds = "traceID" in fields ? numberOf(fields.duration) : null;
  return {
    fields,
    attributes: attributesOf(fields.attributes ?? fields.tags),
    service,
    trace: hexId(fields.traceId ?? fields.traceID ?? fields.trace_id ?? context.trace_id) ?? "trace",
    id: hexId(fields.spanId ?? fields.spanID ?? fields.span_id ?? context.span_id),
    parent: hexId(
      fields.parentSpanId ??
        fields.parent_span_id ??
        fields.parent_id ??
        objectsOf(fields.references)[0]?.spanID,
    ),
    time,
    end:
      timeOf(fields.endTimeUnixNano ?? fields.end_time_unix_nano ?? fields.end_time) ??
      (time && microseconds && time + microseconds / 1000),
  };
}

const serviceOf = (holder: JsonObject): string | null =>
  textOf(attributesOf(objectOf(holder.resource).attributes)["service.name"]);

/** The spans of an OTLP export, of Tempo's or Jaeger's, or a flat one. */
export function spansOf(record: JsonObject): Span[] {
  const root = objectOf(record.trace ?? record.result);
  const batches = record.resourceSpans ?? record.resource_spans ?? record.batches ?? root.resourceSpans;
  const exported = objectsOf(batches).flatMap((batch) => {
    const service = serviceOf(batch);
    const scopes = objectsOf(batch.scopeSpans ?? batch.scope_spans ?? batch.instrumentationLibrarySpans);
    return scopes.flatMap((scope) => objectsOf(scope.spans).map((span) => spanOf(span, service)));
  });
  const listed = [record, ...objectsOf(record.data)].flatMap((trace) =>
    objectsOf(trace.spans).map((span) => {
      const process = objectOf(objectOf(trace.processes)[textOf(span.processID) ?? ""]);
      return spanOf(span, textOf(process.serviceName) ?? serviceOf(span));
    }),
  );
  const flat = [spanOf(record, serviceOf(record)), ...listed];
  return [
    ...exported,
    ...flat.filter((span) => span.id !== null && ("attributes" in span.fields || "tags" in span.fields)),
  ];
}
