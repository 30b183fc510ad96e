import { expect, test } from "vitest";
import { readContent } from "../../testing/read-logs.ts";

const callsOf = async (records) => (await readContent(records)).calls;

const use = {
  type: "assistant",
  message: { content: [{ type: "tool_use", id: "t1", name: "Bash", input: { command: "make" } }] },
};
const answer = (content) => ({
  type: "user",
  message: { content: [{ type: "tool_result", tool_use_id: "t1", content }] },
});
const summary = "Background command failed with exit code 2";
const notice = `<task-notification>\n<tool-use-id>t1</tool-use-id>\n<status>failed</status>\n<summary>${summary}</summary>`;

test.each([
  { type: "user", message: { content: notice } },
  { type: "user", message: { content: [{ type: "text", text: notice }] } },
  { type: "queue-operation", content: notice },
  { type: "attachment", attachment: { prompt: notice } },
  { type: "system", subtype: "task_notification", tool_use_id: "t1", status: "failed", summary },
])("Claude Code: a background command fails by a later $type record", async (record) => {
  const started = answer("Command running in background with ID: b1.");
  expect(await callsOf([use, started, record])).toMatchObject([{ status: "failed", exitCode: 2 }]);
  expect(await callsOf([use, answer("its own output"), record])).toMatchObject([
    { output: "its own output" },
  ]);
});

test("Claude Code: a result may precede its call, whatever the id", async () => {
  expect(await callsOf([answer("done"), use])).toMatchObject([{ status: "ok", output: "done" }]);
});

const item = (payload) => ({ type: "response_item", payload });
const call = (call_id, name, input) =>
  item({ type: "function_call", call_id, name, arguments: JSON.stringify(input) });
const script = (call_id, input) => item({ type: "custom_tool_call", call_id, name: "exec", input });
const output = (call_id, text) => item({ type: "function_call_output", call_id, output: text });
const printed = (id, ...results) =>
  output(id, `Script completed\nOutput:\n${results.map((result) => JSON.stringify(result)).join("\n")}`);
const completed = (fields) => ({ type: "event_msg", payload: { type: "item_completed", item: fields } });

test("Codex: a script that prints its results shows their exit codes, a poll's too", async () => {
  const calls = await callsOf([
    script(
      "a",
      'text(await tools.exec_command({cmd: "ls -y"})); text(await tools.exec_command({cmd: "ls"}))',
    ),
    printed("a", { exit_code: 2, output: 'bad "-y"' }, { exit_code: 0, output: "a.txt" }),
    script("b", 'text(await tools.exec_command({cmd: "make -z"}))'),
    printed("b", { session_id: 7, output: "starting\n" }),
    script("c", 'text(await tools.write_stdin({session_id: 7, chars: ""}))'),
    printed("c", { exit_code: 1, output: "no -z" }),
  ]);
  expect(calls).toMatchObject([
    { status: "failed", exitCode: 2, output: 'bad "-y"\na.txt' },
    { status: "failed", exitCode: 1, output: "starting\nno -z" },
    { status: "ok" },
  ]);
});

test("Codex: item_completed gives the outcome of a command and of an MCP call", async () => {
  const calls = await callsOf([
    call("a", "exec_command", { cmd: "make -z" }),
    output("a", "Chunk ID: 1\nProcess running with session ID 7\nOutput:\n"),
    completed({ type: "CommandExecution", id: "a", exit_code: 2, aggregated_output: "no -z" }),
    call("b", "mcp__hub__find", {}),
    completed({
      type: "McpToolCall",
      id: "b",
      result: { isError: true, content: [{ type: "text", text: "no" }] },
    }),
    output("b", "no"),
  ]);
  expect(calls).toMatchObject([
    { status: "failed", exitCode: 2, output: "no -z" },
    { server: "hub", status: "failed", output: "no" },
  ]);
});

test("Codex: the old shape's sandbox failures and server names", async () => {
  const records = [
    call("a", "shell", { command: ["ls", "-y"] }),
    output(
      "a",
      "failed in sandbox MacosSeatbelt with execution error: sandbox denied exec error, exit code: 1",
    ),
    call("b", "hub__find", {}),
  ];
  expect(await callsOf([{ record_type: "state" }, ...records.map(({ payload }) => payload)])).toMatchObject([
    { commands: ["ls -y"], status: "failed", exitCode: 1 },
    { server: "hub", name: "find", status: "unknown" },
  ]);
});

test("Codex: a model that always writes call_0 makes distinct calls, in turns of their own", async () => {
  const turn = [call("call_0", "shell", { command: "ls" }), output("call_0", "a")];
  expect(new Set((await callsOf([...turn, ...turn])).map(({ batch }) => batch)).size).toBe(2);
});

test("Gemini CLI: a document and its JSON Lines twin give the same calls", async () => {
  const result = [
    { functionResponse: { response: { output: "Output: bad\nExit Code: 2\nProcess Group PGID: 9" } } },
  ];
  const toolCalls = [
    { id: "t", name: "run_shell_command", args: { command: "ls -y" }, status: "success", result },
  ];
  const header = { sessionId: "g", projectHash: "abc" };
  const messages = [{ id: "m", type: "gemini", toolCalls }];
  const calls = await callsOf(JSON.stringify({ ...header, messages }, null, 2));
  expect(calls).toMatchObject([{ session: "g", status: "failed", exitCode: 2, output: "bad" }]);
  expect(await callsOf([header, ...messages, { $set: { messages } }])).toEqual(calls);
});

test("a log of requests and responses completes each call in the next request", async () => {
  const id = "call_Zx81QmTr5LkPw03NvBc7YhDe";
  const ask = { role: "user", content: "go" };
  const message = { role: "assistant", tool_calls: [{ id, function: { name: "find", arguments: "{}" } }] };
  const calls = await callsOf([
    { request: { messages: [ask] }, response: { choices: [{ message }] } },
    { request: { messages: [ask, message, { role: "tool", tool_call_id: id, content: "Error: no" }] } },
  ]);
  expect(calls).toMatchObject([{ status: "failed", output: "Error: no" }]);
});

test("MCP: the answer to the server's ping is no result", async () => {
  const messages = [
    { method: "tools/call", params: { name: "find" } },
    { method: "ping" },
    { result: {} },
    { result: { isError: true, content: [] } },
  ];
  expect(await callsOf(messages.map((fields) => ({ jsonrpc: "2.0", id: 1, ...fields })))).toMatchObject([
    { status: "failed" },
  ]);
});

const keysOf = async (records) => (await callsOf(records)).map(({ key }) => key);

test.each([{}, { session: "s1" }, { time: "2026-03-02T10:00:00Z" }])(
  "own format: identical repeats with %j stay distinct, and keep their keys as the file grows",
  async (fields) => {
    const record = { ...fields, command: "ls", exitCode: 0 };
    const keys = await keysOf([record, record, record]);
    expect(new Set(keys).size).toBe(3);
    expect(await keysOf([record, record])).toEqual(keys.slice(0, 2));
  },
);

test("own format: a reused id is another call if its command differs, or its time after a result", async () => {
  const first = { session: "s1", id: "c1", command: "ls", time: "2026-03-02T10:00:00Z" };
  const later = { ...first, time: "2026-03-02T10:05:00Z", exitCode: 2 };
  expect(await keysOf([first])).not.toEqual(await keysOf([{ ...first, command: "pwd" }]));
  expect(await callsOf([first, later])).toMatchObject([{ status: "failed" }]);
  expect(await callsOf([{ ...first, exitCode: 0 }, later, later])).toMatchObject([
    { status: "ok" },
    { status: "failed" },
  ]);
});
