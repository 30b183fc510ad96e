import { expect, test } from "vitest";
import { readContent } from "../../testing/read-logs.ts";

const item = (payload) => ({ type: "response_item", payload });
const script = (call_id, input) => item({ type: "custom_tool_call", name: "exec", call_id, input });
const printed = (call_id, text) =>
  item({ type: "custom_tool_call_output", call_id, output: `Script completed\nOutput:\n${text}` });
const event = (payload) => ({ type: "event_msg", payload });
const ERROR = 'Unrecognized key: "status"';
const mcp = (call_id, tool, isError) =>
  event({
    type: "mcp_tool_call_end",
    call_id,
    invocation: { server: "kiln", tool, arguments: {} },
    result: { Ok: { isError, content: [{ text: isError ? ERROR : "fine" }] } },
  });
const ran = (id, line, exit_code, aggregated_output) =>
  event({ type: "item_completed", item: { id, command: ["sh", "-c", line], exit_code, aggregated_output } });

test("Codex: each MCP call of a script counts once, and its error is not the script's too", async () => {
  const { calls, skipped } = await readContent([
    script("a", "await tools.mcp__kiln__list({}); await tools.mcp__kiln__get({})"),
    mcp("exec-1", "list", false),
    mcp("exec-1", "list", false),
    mcp("exec-2", "get", true),
    printed("a", ERROR),
    script("b", 'await tools.exec_command({cmd: "ls"}); text(await tools.mcp__kiln__get({}))'),
    ran("exec-3", "ls", 0, ""),
    mcp("exec-4", "get", true),
    printed("b", JSON.stringify({ text: ERROR })),
  ]);
  expect(calls).toMatchObject([
    { id: "a", server: "kiln", name: "list", status: "ok", output: "fine" },
    { id: "exec-2", name: "get", status: "failed", output: ERROR },
    { id: "b", commands: ["ls"], status: "ok", output: '{"text":"…"}' },
    { id: "exec-4", status: "failed" },
  ]);
  expect(skipped).toEqual([]);
});

test("Codex: a command that fails late belongs to its script, and a computed one is a call", async () => {
  const { calls } = await readContent([
    script("a", 'await tools.exec_command({cmd: "make al"})'),
    printed("a", "building"),
    script("b", "for (const cmd of lines) await tools.exec_command({cmd})"),
    ran("exec-1", "make al", 2, "No rule"),
    ran("exec-2", "ls -y", 2, "invalid option"),
    printed("b", ""),
  ]);
  expect(calls).toMatchObject([
    { id: "a", status: "failed", exitCode: 2, output: "building\nNo rule" },
    { id: "b", status: "ok" },
    { commands: ["ls -y"], status: "failed" },
  ]);
});

test("pi: nested calls stay apart though their ids start with the script's", async () => {
  const id = "call_4gnT4R0lOUOZ0lWvl5u7dfa8|fc_1";
  const nested = [
    { id: `${id}/1`, name: "bash", arguments: { command: "ls" }, status: "ok" },
    { id: `${id}/2`, name: "mcp__kiln__get", argumentsBytes: 9e6, status: "error", error: ERROR },
  ];
  const { calls } = await readContent(
    [
      { stopReason: "toolUse", content: [{ type: "toolCall", id, name: "codemode" }] },
      { role: "toolResult", toolCallId: id, isError: true, content: ERROR, nestedCalls: { calls: nested } },
    ].map((message) => ({ type: "message", message })),
  );
  expect(calls).toMatchObject([
    { name: "codemode", status: "failed", output: "…" },
    { commands: ["ls"], status: "ok" },
    { server: "kiln", input: null, status: "failed", output: ERROR },
  ]);
});
