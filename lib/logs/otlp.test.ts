import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { OTLPLogExporter as JsonLogs } from "@opentelemetry/exporter-logs-otlp-http";
import { OTLPLogExporter as ProtoLogs } from "@opentelemetry/exporter-logs-otlp-proto";
import { OTLPTraceExporter as JsonTraces } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtoTraces } from "@opentelemetry/exporter-trace-otlp-proto";
import { LoggerProvider, SimpleLogRecordProcessor } from "@opentelemetry/sdk-logs";
import { BasicTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { describe, expect, test } from "vitest";
import { encodeOtlpResponse, encodeOtlpStatus, readOtlp } from "./otlp.ts";

async function receive(signal, encoding, send) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const read = readOtlp(signal, await buffer(request), encoding);
    calls.push(...read.calls);
    response.end(encodeOtlpResponse(signal, encoding, read));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  await send(`http://127.0.0.1:${server.address().port}`).finally(() => server.close());
  return calls;
}

describe.each([
  ["json", JsonTraces, JsonLogs],
  ["protobuf", ProtoTraces, ProtoLogs],
])("the OpenTelemetry SDK, in %s", (encoding, Traces, Logs) => {
  test("a failed tool span", async () => {
    const calls = await receive("traces", encoding, async (url) => {
      const provider = new BasicTracerProvider({
        spanProcessors: [new SimpleSpanProcessor(new Traces({ url }))],
      });
      const attributes = {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": "find",
        "gen_ai.tool.call.arguments": '{"a":1}',
      };
      provider
        .getTracer("t")
        .startSpan("x", { attributes, startTime: new Date(1.7e12) })
        .setStatus({ code: 2, message: "no" })
        .end();
      await provider.forceFlush();
      await provider.shutdown();
    });
    expect(calls).toMatchObject([
      { name: "find", input: { a: 1 }, status: "failed", output: "no", time: 1.7e12 },
    ]);
  });

  test("Claude Code's tool_result has the transcript's key", async () => {
    const key = "toolu_01AbCdEfGhJkLmNpQrStUv";
    const calls = await receive("logs", encoding, async (url) => {
      const provider = new LoggerProvider({
        processors: [new SimpleLogRecordProcessor({ exporter: new Logs({ url }) })],
      });
      const attributes = {
        tool_name: "Bash",
        tool_use_id: key,
        success: "false",
        error: "no",
        tool_input: '{"command":"ls -y"}',
      };
      provider.getLogger("l").emit({ body: "claude_code.tool_result", attributes });
      await provider.forceFlush();
      await provider.shutdown();
    });
    expect(calls).toMatchObject([{ key, commands: ["ls -y"], status: "failed", output: "no" }]);
  });

  test("a body that cannot be decoded is refused", () => {
    expect(() => readOtlp("traces", Buffer.from("\n\x7fnope"), encoding)).toThrow(
      "not an OTLP traces request",
    );
  });
});

test("answers follow the spec's field names and numbers", () => {
  const partial = { rejected: 2, reason: "x" };
  expect(Buffer.from(encodeOtlpResponse("logs", "json", partial)).toString()).toBe(
    '{"partialSuccess":{"rejectedLogRecords":2,"errorMessage":"x"}}',
  );
  expect([...encodeOtlpResponse("logs", "protobuf", partial)]).toEqual([10, 5, 8, 2, 18, 1, 120]);
  expect([...encodeOtlpStatus("protobuf", "x")]).toEqual([18, 1, 120]);
});
