import { gzipSync } from "node:zlib";
import { SpanStatusCode } from "@opentelemetry/api";
import { OTLPLogExporter as JsonLogs } from "@opentelemetry/exporter-logs-otlp-http";
import { OTLPTraceExporter as ProtobufTraces } from "@opentelemetry/exporter-trace-otlp-proto";
import { LoggerProvider, SimpleLogRecordProcessor } from "@opentelemetry/sdk-logs";
import { BasicTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { slip } from "../lib/testing/calls.ts";
import { expect, test } from "./fixtures.ts";

test("calls arrive live by the API and from the OpenTelemetry SDK, and two roads count once", async ({
  sancho,
}) => {
  const post = (path, body, headers = {}) =>
    fetch(sancho.url + path, {
      method: "POST",
      body,
      headers: { "content-type": "application/json", ...headers },
    });
  const counts = async () =>
    Object.fromEntries((await sancho.json("catalog")).map(({ token, count }) => [token, count]));

  const id = "toolu_01Lq7Vx3Zt9RmK2Bw8NcYd4H";
  const [wrong, right] = slip("s1");
  const batch = JSON.stringify({ calls: [{ ...wrong, id }, right, { output: "no command" }] });
  expect(await (await post("/api/v1/calls", batch)).json()).toMatchObject({
    newCalls: 2,
    skipped: [{ index: 2 }],
  });
  expect(
    await (await post("/api/v1/calls", gzipSync(batch), { "content-encoding": "gzip" })).json(),
  ).toMatchObject({ calls: 2, newCalls: 0 });

  const logs = new LoggerProvider({
    processors: [new SimpleLogRecordProcessor({ exporter: new JsonLogs({ url: `${sancho.url}/v1/logs` }) })],
  });
  logs.getLogger("claude-code").emit({
    body: "claude_code.tool_result",
    attributes: {
      "event.name": "tool_result",
      "session.id": "s1",
      tool_name: "Bash",
      tool_use_id: id,
      success: "false",
      tool_input: JSON.stringify({ command: wrong.command }),
      error: wrong.output,
    },
  });
  await logs.shutdown();

  const exporter = new ProtobufTraces({ url: `${sancho.url}/v1/traces`, compression: "gzip" });
  const traces = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  const attributes = {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": "list_orders",
    "gen_ai.tool.call.arguments": '{"phase":"paid"}',
  };
  const message = "Additional properties are not allowed ('phase' was unexpected)";
  traces
    .getTracer("agent")
    .startSpan("execute_tool", { attributes })
    .setStatus({ code: SpanStatusCode.ERROR, message })
    .end();
  await traces.shutdown();
  expect(await counts()).toEqual({ "--status": 1, phase: 1 });

  const refusals = [
    await post("/v1/traces", "{", {}),
    await post("/v1/traces", "{}", { "content-type": "text/plain" }),
    await post("/v1/traces", gzipSync(Buffer.alloc(65 * 2 ** 20, " ")), { "content-encoding": "gzip" }),
  ];
  expect(refusals.map(({ status }) => status)).toEqual([400, 415, 413]);
  expect(await refusals[2].json()).toMatchObject({ message: expect.stringContaining("64 MiB") });
});
