import { expect, test } from "vitest";
import { readContent } from "../../testing/read-logs.ts";

const id = (n) => `toolu_01AbCdEfGhJkLmNpQrStUv${n}`;
const use = (n, input, tokens = 10, name = "Bash") => ({
  type: "assistant",
  sessionId: "s",
  cwd: "/app",
  version: "2.1.0",
  timestamp: "2026-03-02T10:00:00Z",
  message: {
    id: "m1",
    model: "opus",
    usage: { output_tokens: tokens },
    content: [{ type: "tool_use", id: id(n), name, input }],
  },
});
const answer = (n, content, is_error = false) => ({
  type: "user",
  timestamp: "2026-03-02T10:00:02Z",
  message: { content: [{ type: "tool_result", tool_use_id: id(n), content, is_error }] },
});

test("Claude Code: early results, split replies, doubled errors, siblings and subagents", async () => {
  const { calls, formats } = await readContent([
    answer(1, "Exit code 2\nunknown flag: --x\n\nunknown flag: --x", true),
    use(1, { command: "gh --x" }),
    use(2, { tool_name: "list", tool_input: { a: 1 } }, 90, "mcp__hub__hub_invoke_tool"),
    answer(2, "<tool_use_error>Sibling tool call errored</tool_use_error>", true),
    { type: "progress", data: { agentId: "a1", message: use(3, { command: "ls", cwd: "/" }) } },
    answer(3, "<tool_use_error>InputValidationError: `cwd` is unexpected</tool_use_error>", true),
    use(1, { command: "gh --x" }),
  ]);
  expect(formats).toEqual(["claude-code"]);
  expect(calls).toMatchObject([
    {
      key: id(1),
      commands: ["gh --x"],
      exitCode: 2,
      output: "unknown flag: --x",
      tokens: 30,
      durationMs: 2000,
      project: "/app",
    },
    { server: "hub", name: "list", input: { a: 1 }, status: "cancelled", batch: "m1" },
    { agent: "a1", commands: [], input: { command: "ls", cwd: "/" }, status: "failed" },
  ]);
});

test("stream-json and Anthropic Messages give a call the transcript's key", async () => {
  const { message } = use(1, { command: "ls" });
  const stream = await readContent([
    { type: "system", subtype: "init", session_id: "x", cwd: "/w" },
    { type: "assistant", message },
  ]);
  const plain = await readContent([{ messages: [{ role: "assistant", content: message.content }] }]);
  expect(stream).toMatchObject({
    formats: ["claude-stream-json"],
    calls: [{ key: id(1), project: "/w", status: "unknown" }],
  });
  expect(plain).toMatchObject({ formats: ["anthropic-messages"], calls: [{ key: id(1), time: null }] });
});

const item = (payload) => ({ type: "response_item", payload });
const call = (call_id, name, input) =>
  item({ type: "function_call", call_id, name, arguments: JSON.stringify(input) });
const output = (call_id, text) => item({ type: "function_call_output", call_id, output: text });

test("Codex: a fork keeps its own session, and a polled failure is its starter's", async () => {
  const { calls } = await readContent([
    { type: "session_meta", payload: { id: "child" } },
    { type: "session_meta", payload: { id: "parent" } },
    call("a", "exec_command", { cmd: "make -z" }),
    output("a", "Chunk ID: 1\nProcess running with session ID 7\nOutput:\nstarting\n"),
    call("b", "write_stdin", { session_id: 7 }),
    output("b", "Chunk ID: 2\nProcess exited with code 2\nOutput:\nbad option"),
    item({
      type: "custom_tool_call",
      call_id: "c",
      name: "exec",
      input: 'tools.exec_command({cmd:"rg \\"a\\""}); tools.exec_command({cmd:`ls`})',
    }),
    output("c", "Script completed\nOutput:\nProcess exited with code 1"),
  ]);
  expect(calls).toMatchObject([
    { session: "child", status: "failed", exitCode: 2, output: "starting\nbad option" },
    { name: "write_stdin", status: "ok" },
    { commands: ['rg "a"', "ls"], status: "ok" },
  ]);
});

test("Codex: the old shape", async () => {
  const { calls } = await readContent([
    { id: "old", timestamp: "2025-09-01T00:00:00Z", instructions: null },
    call("a", "shell", { command: ["bash", "-lc", "ls -y"] }).payload,
    output("a", JSON.stringify({ output: "no", metadata: { exit_code: 1 } })).payload,
  ]);
  expect(calls).toMatchObject([{ session: "old", commands: ["ls -y"], exitCode: 1, time: null }]);
});

test("Gemini CLI: a rewritten message completes its call, and a rewind hides nothing", async () => {
  const message = (fields) => ({
    id: "m",
    type: "gemini",
    toolCalls: [{ id: "t", name: "run_shell_command", args: { command: "ls -y" }, ...fields }],
  });
  const text = "Command: ls -y\nDirectory: (root)\nOutput: bad\nError: (none)\nExit Code: 2\nSignal: (none)";
  const { calls } = await readContent([
    { sessionId: "g", projectHash: "abc" },
    message({ status: "executing" }),
    message({ status: "success", result: [{ functionResponse: { response: { output: text } } }] }),
    { $rewindTo: "m" },
  ]);
  expect(calls).toMatchObject([{ harness: "gemini-cli", status: "failed", exitCode: 2, output: "bad" }]);
});

const input = { command: "ls -y" };
test.each([
  [
    "opencode",
    JSON.stringify(
      {
        info: { id: "o" },
        messages: [
          {
            parts: [
              {
                type: "tool",
                tool: "bash",
                callID: "t",
                state: { status: "completed", input, output: "bad", metadata: { exit: 2 } },
              },
            ],
          },
        ],
      },
      null,
      2,
    ),
  ],
  [
    "copilot-cli",
    [
      {
        type: "assistant.message",
        data: { messageId: "m", toolRequests: [{ toolCallId: "t", name: "bash", arguments: input }] },
      },
      { type: "tool.execution_start", data: { toolCallId: "t", toolName: "bash", arguments: input } },
      {
        type: "tool.execution_complete",
        data: {
          toolCallId: "t",
          success: true,
          result: { content: "bad<shellId: 9 completed with exit code 2>" },
        },
      },
    ],
  ],
  [
    "pi",
    [
      { type: "session", id: "p", cwd: "/" },
      {
        type: "message",
        message: { content: [{ type: "toolCall", id: "t", name: "bash", arguments: input }] },
      },
      {
        type: "message",
        message: {
          role: "toolResult",
          toolCallId: "t",
          isError: true,
          content: "bad\n\nCommand exited with code 2",
        },
      },
    ],
  ],
])("%s: a failed command has its exit code", async (harness, content) => {
  const { calls } = await readContent(content);
  expect(calls).toMatchObject([
    { harness, commands: ["ls -y"], status: "failed", exitCode: 2, output: "bad" },
  ]);
});
