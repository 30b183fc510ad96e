import protobuf from "protobufjs/light.js";

/** The fields of opentelemetry-proto that Sancho reads or writes, as `name: "number type"`. Others are skipped. */
const MESSAGES = {
  traces: { resourceSpans: "1 ResourceSpans[]" },
  ResourceSpans: { resource: "1 Resource", scopeSpans: "2 ScopeSpans[]" },
  ScopeSpans: { spans: "2 Span[]" },
  Span: {
    traceId: "1 bytes",
    spanId: "2 bytes",
    parentSpanId: "4 bytes",
    name: "5 string",
    kind: "6 int32",
    startTimeUnixNano: "7 fixed64",
    endTimeUnixNano: "8 fixed64",
    attributes: "9 KeyValue[]",
    events: "11 Event[]",
    status: "15 SpanStatus",
  },
  Event: { attributes: "3 KeyValue[]" },
  SpanStatus: { message: "2 string", code: "3 int32" },
  logs: { resourceLogs: "1 ResourceLogs[]" },
  ResourceLogs: { resource: "1 Resource", scopeLogs: "2 ScopeLogs[]" },
  ScopeLogs: { logRecords: "2 LogRecord[]" },
  LogRecord: {
    timeUnixNano: "1 fixed64",
    body: "5 AnyValue",
    attributes: "6 KeyValue[]",
    eventName: "12 string",
  },
  Resource: { attributes: "1 KeyValue[]" },
  KeyValue: { key: "1 string", value: "2 AnyValue" },
  AnyValue: {
    stringValue: "1 string",
    boolValue: "2 bool",
    intValue: "3 int64",
    doubleValue: "4 double",
    arrayValue: "5 ArrayValue",
    kvlistValue: "6 KeyValueList",
  },
  ArrayValue: { values: "1 AnyValue[]" },
  KeyValueList: { values: "1 KeyValue[]" },
  Response: { partialSuccess: "1 PartialSuccess" },
  PartialSuccess: { rejected: "1 int64", errorMessage: "2 string" },
  Status: { code: "1 int32", message: "2 string" },
};

const root = new protobuf.Root();
for (const [name, fields] of Object.entries(MESSAGES)) {
  const type = new protobuf.Type(name);
  for (const [field, spec] of Object.entries(fields)) {
    const [, number, kind = "", list] = /^(\d+) (\w+)(\[\])?$/.exec(spec) ?? [];
    type.add(new protobuf.Field(field, Number(number), kind, list && "repeated"));
  }
  // As in the spec. Without it a value of `false` or 0 would read as absent.
  if (name === "AnyValue") type.add(new protobuf.OneOf("value", Object.keys(fields)));
  root.add(type);
}

/** Decodes a request into the shape that it has as JSON. */
export function decodeMessage(name: "traces" | "logs", body: Uint8Array): unknown {
  const type = root.lookupType(name);
  return type.toObject(type.decode(body), { longs: String, bytes: String });
}

export function encodeMessage(name: "Response" | "Status", fields: object): Uint8Array {
  return root.lookupType(name).encode(fields).finish();
}
