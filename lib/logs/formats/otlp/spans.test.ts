import { expect, test } from "vitest";
import { readContent } from "../../../testing/read-logs.ts";

const pairs = (fields, wrap = (stringValue) => ({ stringValue })) =>
  Object.entries(fields).map(([key, value]) => ({ key, value: wrap(value) }));
const resource = (name) => ({ attributes: pairs({ "service.name": name }) });
const tool = {
  "gen_ai.operation.name": "execute_tool",
  "gen_ai.tool.name": "find",
  "gen_ai.tool.call.arguments": '{"a":1}',
};
const root = { "gen_ai.conversation.id": "talk", "gen_ai.request.model": "opus" };
const base64 = (hex) => Buffer.from(hex, "hex").toString("base64");
const [trace, child, parent] = ["ab".repeat(16), "cd".repeat(8), "ef".repeat(8)];
const nanos = { start: "1700000000000000000", end: "1700000002000000000" };

const tempo = [
  { spanId: base64(child), attributes: pairs(tool), status: { code: "STATUS_CODE_ERROR", message: "no" } },
  { spanId: base64(parent), attributes: pairs(root) },
].map((span) => ({
  ...span,
  traceId: base64(trace),
  startTimeUnixNano: nanos.start,
  endTimeUnixNano: nanos.end,
}));
const tags = (fields) => pairs(fields, (value) => value);
const jaeger = [
  {
    spanID: child,
    tags: tags({ ...tool, error: true }),
    logs: [{ fields: tags({ "exception.message": "no" }) }],
  },
  { spanID: parent, tags: tags(root) },
].map((span) => ({ ...span, traceID: trace, processID: "p1", startTime: 1.7e15, duration: 2e6 }));
const flat = [
  { span_id: `0x${child}`, attributes: tool, status: { status_code: "ERROR", description: "no" } },
  { span_id: `0x${parent}`, attributes: root },
].map((span) => ({
  ...span,
  trace_id: trace,
  start_time: nanos.start,
  end_time: nanos.end,
  resource: resource("desk"),
}));

test("Tempo, Jaeger and flat spans give the same call", async () => {
  const { calls } = await readContent([
    { batches: [{ resource: resource("desk"), instrumentationLibrarySpans: [{ spans: tempo }] }] },
  ]);
  expect(calls).toMatchObject([
    {
      session: "talk",
      model: "opus",
      harness: "desk",
      input: { a: 1 },
      status: "failed",
      output: "no",
      durationMs: 2000,
    },
  ]);
  const data = [{ spans: jaeger, processes: { p1: { serviceName: "desk" } } }];
  for (const content of [[{ data }], flat, JSON.stringify(flat, null, 2)])
    expect((await readContent(content)).calls).toEqual(calls);
});

const mcp = { "mcp.method.name": "tools/call", "gen_ai.tool.name": "find", "jsonrpc.request.id": "3" };
const exported = (service, fields, attributes) => ({
  resourceSpans: [
    {
      resource: resource(service),
      scopeSpans: [{ spans: [{ traceId: trace, ...fields, attributes: pairs(attributes) }] }],
    },
  ],
});
const agent = exported("desk", { spanId: "01", startTimeUnixNano: 1.7e18 }, tool);
const client = exported(
  "desk",
  { spanId: parent, parentSpanId: "01", kind: 3, startTimeUnixNano: 1.71e18 },
  { ...mcp, "gen_ai.tool.call.id": "c1", "gen_ai.tool.call.arguments": '{"a":1}' },
);
const server = exported(
  "api",
  {
    spanId: child,
    parentSpanId: parent,
    kind: 2,
    startTimeUnixNano: 1.72e18,
    status: { code: 2, message: "no" },
  },
  mcp,
);

test("the spans of agent, MCP client and server are one call, which has what each knew", async () => {
  for (const records of [
    [client, server],
    [server, client],
    [server, client, agent],
  ]) {
    expect((await readContent(records)).calls).toMatchObject([
      { harness: "desk", input: { a: 1 }, status: "failed", output: "no" },
    ]);
  }
  const keyOf = async (record) => (await readContent([record])).calls[0].key;
  expect(await keyOf(server)).toBe(await keyOf(client));
});
