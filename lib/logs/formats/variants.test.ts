import { expect, test } from "vitest";
import { readContent } from "../../testing/read-logs.ts";

const outcomes = ({ calls }) => calls.map(({ status, output }) => `${status}: ${output}`);

test("Bedrock: an invocation log repeats its history, and names its tools and model", async () => {
  const toolUseId = "tooluse_kZJMlvQmRJ6eAyJE5GIl7Q";
  const ask = { role: "assistant", content: [{ toolUse: { toolUseId, name: "list", input: {} } }] };
  const answer = {
    role: "user",
    content: [{ toolResult: { toolUseId, content: [{ json: { error: "no" } }] } }],
  };
  const toolConfig = { tools: [{ toolSpec: { name: "list", inputSchema: { json: { type: "object" } } } }] };
  const entry = (messages, message) => ({
    modelId: "m",
    input: { inputBodyJson: { messages: [{ role: "user", content: [] }, ...messages], toolConfig } },
    output: { outputBodyJson: { output: { message } } },
  });
  expect(await readContent([entry([], ask), entry([ask, answer])])).toMatchObject({
    calls: [{ model: "m", status: "failed", output: "no" }],
    schemas: [{ name: "list", inputSchema: { type: "object" } }],
    skipped: [],
  });
});

test("Gemini API: parallel calls without ids, snake case, and a chat that Gemini CLI saved", async () => {
  const answer = (name, response) => ({ function_response: { name, response } });
  const contents = [
    { role: "model", parts: ["a", "b", "a"].map((name) => ({ function_call: { name } })) },
    {
      role: "user",
      parts: [answer("b", { output: "2" }), answer("a", { error: "1" }), answer("a", { result: "3" })],
    },
  ];
  const tools = [{ functionDeclarations: [{ name: "a", parameters: { type: "OBJECT" } }] }];
  const read = await readContent([{ contents, tools }]);
  expect(outcomes(read)).toEqual(["failed: 1", "ok: 2", "ok: 3"]);
  expect(read.schemas).toMatchObject([{ inputSchema: { type: "object" } }]);
  const saved = await readContent([
    { role: "user", parts: [{ text: "This is the Gemini CLI. We" }] },
    ...contents,
  ]);
  expect(saved).toMatchObject({ calls: [], skipped: [{ reason: expect.stringContaining("chats/") }] });
});

test("LangChain: a graph's state, with a provider's own blocks and arguments that are no JSON", async () => {
  const messages = [
    {
      type: "ai",
      content: [{ type: "tool_use", id: "a", name: "list", input: {} }],
      tool_calls: [{ id: "a", name: "list", args: {} }],
      invalid_tool_calls: [{ id: "b", name: "list", args: '{"a":' }],
    },
    { type: "tool", tool_call_id: "a", content: "no", status: "error" },
  ];
  for (const record of [{ messages }, { values: { messages } }])
    expect((await readContent([record])).calls).toMatchObject([{ status: "failed" }, { input: '{"a":' }]);
});

test("codex exec: a started item counts once, and a resumed thread's ids start again", async () => {
  const item = { id: "item_0", type: "mcp_tool_call", server: "kiln", tool: "get", arguments: {} };
  const turn = (end) => [
    { type: "thread.started", thread_id: "t" },
    { type: "turn.started" },
    { type: "item.started", item: { ...item, status: "in_progress", result: null } },
    { type: "item.completed", item: { ...item, ...end } },
  ];
  const result = { content: [{ text: "text" }] };
  const declined = {
    id: "item_1",
    command: `bash -lc "echo \\$HOME 'a'"`,
    exit_code: null,
    status: "declined",
  };
  const read = await readContent([
    ...turn({ status: "failed", result }),
    ...turn({ status: "completed", result }),
    { type: "item.completed", item: declined },
  ]);
  expect(outcomes(read)).toEqual(["failed: text", "ok: text", "cancelled: "]);
  expect(read.calls[2].commands).toEqual(["echo $HOME 'a'"]);
});

test("Cursor CLI is not taken for Claude Code", async () => {
  const events = (call_id, kind, args, result) =>
    [{ subtype: "started" }, { subtype: "completed", result }].map(({ subtype, result }) => ({
      ...{ type: "tool_call", subtype, call_id, session_id: "s" },
      tool_call: { [kind]: { args, result } },
    }));
  const mcp = { providerIdentifier: "kiln", toolName: "get", args: { a: 1 } };
  const read = await readContent([
    { type: "system", subtype: "init", apiKeySource: "login", session_id: "s", model: "m" },
    ...events("a", "shellToolCall", { command: "ls -y" }, { failure: { exitCode: 2, stderr: "no" } }),
    ...events("b", "mcpToolCall", mcp, { success: { isError: true, content: [{ text: { text: "bad" } }] } }),
    ...events("c", "shellToolCall", { command: "rm a" }, { rejected: { reason: "" } }),
  ]);
  expect(outcomes(read)).toEqual(["failed: no", "failed: bad", "cancelled: "]);
  expect(read.calls).toMatchObject([
    { commands: ["ls -y"], model: "m" },
    { server: "kiln", input: { a: 1 } },
    {},
  ]);
});

test("Langfuse: tool observations are the calls, or else the prompts hold them", async () => {
  const row = (id, type, fields) => ({
    id: `o${id}`,
    type,
    traceId: "t",
    startTime: `2026-03-02T10:00:0${id}Z`,
    ...fields,
  });
  const id = "call_4gnT4R0lOUOZ0lWvl5u7dfa8";
  const input = [
    { role: "assistant", tool_calls: [{ id, function: { name: "list", arguments: "{}" } }] },
    { role: "tool", tool_call_id: id, content: "Error: no" },
  ];
  const prompts = [
    row(3, "GENERATION", { model: "m", input }),
    row(4, "GENERATION", { model: "m", input: JSON.stringify(input) }),
  ];
  const tools = [
    row(2, "TOOL", { name: "list", input: {}, output: "fine" }),
    row(1, "TOOL", { name: "list", input: '{"a":1}', level: "ERROR", statusMessage: "no" }),
  ];
  for (const records of [
    [{ sessionId: "s", observations: [...prompts, ...tools] }],
    [...prompts, ...tools],
  ]) {
    const read = await readContent(records);
    expect(outcomes(read)).toEqual(["failed: no", "ok: fine"]);
    expect(read).toMatchObject({ calls: [{ input: { a: 1 }, model: "m" }, {}], skipped: [] });
  }
  expect(outcomes(await readContent([{ data: prompts }]))).toEqual(["failed: Error: no"]);
});

test("Gemini API: conversations with the same first call are told apart by their prompts", async () => {
  const call = { role: "model", parts: [{ functionCall: { name: "list" } }] };
  const keyFor = async (text) =>
    (await readContent([{ role: "user", parts: [{ text }] }, call])).calls[0].key;
  expect(await keyFor("One")).toBe(await keyFor("One"));
  expect(await keyFor("One")).not.toBe(await keyFor("Two"));
});
