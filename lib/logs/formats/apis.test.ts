import { expect, test } from "vitest";
import { readContent } from "../../testing/read-logs.ts";
import { readOwnCalls } from "../own-calls.ts";

test("OpenAI chat: repeated ids, broken arguments and nested errors", async () => {
  const ask = (text) => ({
    role: "assistant",
    tool_calls: [{ id: "c", function: { name: "find", arguments: text } }],
  });
  const reply = (content) => ({ role: "tool", tool_call_id: "c", content });
  const repr = `meta=None content=[TextContent(type='text', text='{\\n"content": [{"text": "no"}], "isError": true}', annotations=None)] isError=False`;
  const tools = [{ function: { name: "find", parameters: { type: "object" } } }];
  const traj = [ask('{"a":'), reply("Error: bad"), ask("{}"), reply(repr), ask("{}"), reply("fine")];
  const { calls, schemas } = await readContent(JSON.stringify([{ traj, tools }], null, 1));
  expect(calls).toMatchObject([
    { input: '{"a":', status: "failed" },
    { status: "failed", output: "no" },
    { status: "ok" },
  ]);
  expect(schemas).toMatchObject([{ tool: "agent", name: "find" }]);
});

test("OpenAI Responses: earlier turns sit in the request", async () => {
  const input = [{ type: "function_call", call_id: "c", name: "terminal", arguments: '{"command":"ls"}' }];
  const output = [{ type: "function_call_output", call_id: "c", output: '{"output":"no","exit_code":1}' }];
  const { calls } = await readContent([
    { responses_create_params: { input }, response: { model: "m", output } },
  ]);
  expect(calls).toMatchObject([{ commands: ["ls"], model: "m", exitCode: 1, output: "no" }]);
});

test("ATIF: one screen is shared among the commands that it echoes", async () => {
  const tool_calls = ["ls -y\n", "pwd\n"].map((keystrokes) => ({
    function_name: "bash_command",
    arguments: { keystrokes },
  }));
  const step = {
    step_id: 1,
    tool_calls,
    observation: { results: [{ content: "old error\n$ ls -y\nbad\n$ pwd\n/app" }] },
  };
  const { calls } = await readContent([
    { schema_version: "ATIF-v1.6", steps: [step, { ...step, is_copied_context: true }] },
  ]);
  expect(calls.map((call) => call.output)).toEqual(["bad\n$ ", "/app"]);
});

test("MCP: id 0, replies out of order, and both kinds of failure", async () => {
  const messages = [
    { id: 9, result: { serverInfo: { name: "files" } } },
    { id: 0, method: "tools/call", params: { name: "a" } },
    { id: 1, method: "tools/call", params: { name: "b" } },
    { id: 0, result: { roots: [] } },
    { id: 1, error: { code: -32602, message: "Unknown tool" } },
    { id: 0, result: { isError: true, content: [{ text: "no" }] } },
  ];
  const { calls } = await readContent(messages.map((message) => ({ jsonrpc: "2.0", ...message })));
  expect(calls).toMatchObject([
    { server: "files", status: "failed", output: "no" },
    { output: "MCP error -32602: Unknown tool" },
  ]);
});

test("own format: a late result keeps its key; another command under the id, or a repeat, does not", () => {
  const keys = (...records) => readOwnCalls(records).calls.map((call) => call.key);
  const call = { session: "s1", id: "c1", command: "ls" };
  expect(keys(call)).toEqual(keys({ ...call, exitCode: 1 }));
  expect(keys(call)).not.toEqual(keys({ ...call, command: "pwd" }));
  expect(new Set(keys({ command: "ls" }, { command: "ls" })).size).toBe(2);
  expect(readOwnCalls([{}, { command: "ls", exitCode: "x" }]).skipped).toEqual([
    { index: 0, reason: 'A call needs a "command" or a "tool".' },
    { index: 1, reason: '"exitCode" must be a whole number.' },
  ]);
});

test("CSV as a spreadsheet saves it", async () => {
  const text =
    'sep=;\r\nCommand;Exit Code;Time;Output\r\nls é;2;13.02.2026 10:00;"a\r\n""b"""\r\n;;;\r\npwd;0;03/02/2026;\r\n"open;0;;\r\nid;0;;\r\n';
  const { calls, skipped } = await readContent(text);
  expect(calls).toMatchObject([
    { commands: ["ls é"], exitCode: 2, time: Date.UTC(2026, 1, 13, 10), output: 'a\n"b"' },
    { commands: ["pwd"], time: null },
    { commands: ["id"] },
  ]);
  expect(skipped.map((each) => each.line)).toEqual([6, 7]);
  const legacy = await readContent(Buffer.from(text, "latin1"));
  expect(legacy.calls[0].commands).toEqual(["ls \ufffd"]);
  expect(legacy.skipped[0]).toMatchObject({ line: 3, reason: expect.stringContaining("CSV UTF-8") });
});
