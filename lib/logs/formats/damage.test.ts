import fc from "fast-check";
import { expect, test } from "vitest";
import { readContent } from "../../testing/read-logs.ts";

const input = (n) => ({ command: `ls -y ${n}` });
const text = (n) => JSON.stringify(input(n));
const use = (id, n) => [{ type: "tool_use", id, name: "Bash", input: input(n) }];
const refusal = (id) => [{ type: "tool_result", tool_use_id: id, content: "no", is_error: true }];
const items = (id, n) => [
  { type: "function_call", call_id: id, name: "shell", arguments: text(n) },
  {
    type: "function_call_output",
    call_id: id,
    output: '{"output":"no","metadata":{"exit_code":2},"error":"no"}',
  },
];

/** For each format: its first line, and the lines of one failed call. */
const LOGS = {
  "claude-code": [
    { type: "summary", leafUuid: "u" },
    (id, n) => [
      { type: "assistant", sessionId: "s", message: { content: use(id, n) } },
      { type: "user", sessionId: "s", message: { content: refusal(id) } },
    ],
  ],
  "claude-stream-json": [
    { type: "system", subtype: "init", session_id: "s" },
    (id, n) => [
      { type: "assistant", session_id: "s", message: { content: use(id, n) } },
      { type: "user", session_id: "s", message: { content: refusal(id) } },
    ],
  ],
  codex: [
    { type: "session_meta", payload: { id: "s" } },
    (id, n) => items(id, n).map((payload) => ({ type: "response_item", payload })),
  ],
  "old codex": [{ id: "s", timestamp: "2025-09-01T00:00:00Z", instructions: null }, items],
  "gemini-cli": [
    { sessionId: "s", projectHash: "p" },
    (id, n) => [
      { id, type: "gemini", toolCalls: [{ id, name: "run_shell_command", args: input(n), status: "error" }] },
    ],
  ],
  "copilot-cli": [
    { type: "session.start", data: { sessionId: "s" } },
    (id, n) => [
      { type: "tool.execution_start", data: { toolCallId: id, toolName: "bash", arguments: input(n) } },
      { type: "tool.execution_complete", data: { toolCallId: id, success: false, error: { message: "no" } } },
    ],
  ],
  pi: [
    { type: "session", id: "s", cwd: "/" },
    (id, n) => [
      {
        type: "message",
        message: {
          stopReason: "toolUse",
          content: [{ type: "toolCall", id, name: "bash", arguments: input(n) }],
        },
      },
      { type: "message", message: { role: "toolResult", toolCallId: id, isError: true, content: "no" } },
    ],
  ],
  "anthropic-messages": [
    { role: "user", content: "go" },
    (id, n) => [
      { role: "assistant", content: use(id, n) },
      { role: "user", content: refusal(id) },
    ],
  ],
  "openai-chat": [
    { role: "user", content: "go" },
    (id, n) => [
      { role: "assistant", tool_calls: [{ id, function: { name: "bash", arguments: text(n) } }] },
      { role: "tool", tool_call_id: id, content: "Error: no" },
    ],
  ],
  "openai-responses": [{ role: "user", content: "go" }, items],
  "mcp-jsonrpc": [
    { jsonrpc: "2.0", id: 0, method: "initialize" },
    (id, n) => [
      { jsonrpc: "2.0", id, method: "tools/call", params: { name: "run", arguments: input(n) } },
      { jsonrpc: "2.0", id, error: { code: -32602, message: "no" } },
    ],
  ],
  otlp: [
    { resourceSpans: [] },
    (id) => [
      {
        trace_id: "a",
        span_id: id,
        name: "run",
        attributes: { "openinference.span.kind": "TOOL" },
        status: { code: 2 },
      },
    ],
  ],
  sancho: [{ command: "ls" }, (id, n) => [{ id, ...input(n), exitCode: 2 }]],
};

const damage = fc.oneof(
  fc.nat().map((at) => (line) => line.slice(0, 1 + (at % (line.length - 1)))),
  fc.nat().map((at) => (line) => line.slice(1 + (at % (line.length - 1)))),
  fc.string({ unit: fc.constantFrom(...'{}[]":,\\\0\r é1') }).map((junk) => () => `${junk}?`),
);
const wrongField = fc.tuple(fc.nat(), fc.jsonValue({ maxDepth: 1 })).map(([at, value]) => (line) => {
  const names = line.match(/"[\w.]+":/g).filter((name) => !/id"/i.test(name));
  return JSON.stringify(JSON.parse(line), (name, own) =>
    `"${name}":` === names[at % names.length] ? value : own,
  );
});

test.each(Object.keys(LOGS))(
  "%s: damage to some lines loses no other call",
  { timeout: 60_000 },
  async (format) => {
    const [header, linesOf] = LOGS[format];
    const ids = ["c0", "c1", "c2", "c3", "c4"];
    const lines = [[null, header], ...ids.flatMap((id, n) => linesOf(id, n).map((record) => [id, record]))];
    const fate = fc.oneof({ weight: 4, arbitrary: fc.constant(null) }, damage, wrongField);
    await fc.assert(
      fc.asyncProperty(fc.tuple(...lines.map(() => fate)), async (fates) => {
        const written = lines.map(([, record], at) => (fates[at] ?? String)(JSON.stringify(record)));
        const whole = ids.filter((id) => lines.every(([owner], at) => owner !== id || !fates[at]));
        fc.pre(whole.length > 0);
        const { calls, skipped } = await readContent(written.join("\n"));
        const failed = calls.filter((call) => call.status === "failed").map((call) => call.id);
        expect(failed).toEqual(expect.arrayContaining(whole));
        const reported = skipped.filter(({ warning }) => !warning).map(({ line }) => line - 1);
        expect(reported.filter((at) => !fates[at])).toEqual([]);
        for (const [at, line] of written.entries()) if (!line.endsWith("}")) expect(reported).toContain(at);
      }),
      { seed: 3, numRuns: 40 },
    );
  },
);
