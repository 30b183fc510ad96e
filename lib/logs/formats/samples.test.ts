import { expect, test } from "vitest";
import { packagePath } from "../../package-root.ts";
import { readAll, readContent } from "../../testing/read-logs.ts";
import { mergeCalls } from "../merge.ts";

const sample = (name) => readAll(packagePath("lib/logs/fixtures", name));
const failed = (output, fields) => ({ status: "failed", output, ...fields });
const GIT = failed("error: unknown option `onelin'\nusage: git log", {
  commands: ["git log --onelin"],
  exitCode: 129,
});
const refused = (fields) => failed(expect.stringMatching(/^MCP error -32602.*'status'$/), fields);
const LIST = refused({ name: "list", input: { status: "x" } });
const ISSUES = refused({ server: "tracker", name: "list_issues", input: { status: "Done" } });
const KILN = [
  failed("error: unknown option '--status'", { commands: ["kiln list --status hot"] }),
  { commands: ["kiln list --state hot"], status: "ok", output: "2 kilns" },
];
/** What the real packages were made to do by a mock model. */
const MOCKED = [
  failed(expect.stringContaining("Unrecognized key"), { name: "list", input: { status: "hot" } }),
  failed(expect.stringContaining("unavailable tool"), { name: "lsit" }),
  failed(expect.stringMatching(/^The kilns cannot be reached/), { input: { state: "cold" } }),
  { input: { state: "hot" }, status: "ok", output: '{"kilns":2}' },
];

test.each([
  ["gemini-cli-wrapped.jsonl", "gemini-cli", [GIT]],
  ["responses-shell-call.json", "openai-responses", [GIT]],
  ["codex-code-mode.jsonl", "codex", [GIT, ISSUES]],
  ["pi-code-mode.jsonl", "pi", [{ name: "codemode", output: expect.not.stringContaining("32602") }, ISSUES]],
  ["mcp-2026-07-28.jsonl", "mcp-jsonrpc", [{ ...LIST, server: "tracker", harness: "cli" }]],
  ["otlp-ai-sdk.json", "otlp", [LIST]],
  ["ai-sdk-messages.json", "ai-sdk", [LIST]],
  ["ai-sdk-6-messages.json", "ai-sdk", MOCKED],
  ["ai-sdk-6-ui.json", "ai-sdk", MOCKED],
  ["ai-sdk-6-spans.json", "otlp", MOCKED],
  ["bedrock-converse.json", "bedrock-converse", [LIST]],
  ["gemini-api.json", "gemini-api", [LIST]],
  ["langchain.json", "langchain", [LIST]],
  ["langchain-serialized.json", "langchain", MOCKED.toSpliced(1, 1)],
  ["langchain-stored.json", "langchain", MOCKED.toSpliced(1, 1)],
  ["langsmith-runs.json", "langsmith", MOCKED.slice(2).map((call) => ({ ...call, session: "t1" }))],
  ["codex-exec.jsonl", "codex-exec", KILN],
  ["cline.json", "cline", KILN],
  ["swe-agent.traj", "swe-agent", KILN],
  ["openhands.json", "openhands", KILN],
])("%s is read as %s", async (name, format, calls) => {
  expect(await sample(name)).toMatchObject({ formats: [format], calls, skipped: [] });
});

test("MCP 2026-07-28: a reply names its call's server, and the call keeps the key that it had without", async () => {
  const log = (...names) =>
    names.flatMap((name, id) => [
      { jsonrpc: "2.0", id, method: "tools/call", params: { name: "list" } },
      {
        jsonrpc: "2.0",
        id,
        result: { content: [], _meta: { "io.modelcontextprotocol/serverInfo": { name } } },
      },
    ]);
  const [named, unnamed] = [
    (await readContent(log("oven", "kiln"))).calls,
    (await readContent(log(null, null))).calls,
  ];
  expect(named.map((call) => call.key)).toEqual(unnamed.map((call) => call.key));
  expect(named.map((call, at) => mergeCalls(unnamed[at], call).server)).toEqual(["oven", "kiln"]);
});

test("Responses: any command's failure or timeout fails the call, as does a failed patch", async () => {
  const exit = (exit_code) => ({ stdout: "a", stderr: "", outcome: { type: "exit", exit_code } });
  const input = [
    { output: [exit(0), exit(3), exit(0)] },
    { output: [{ stdout: "", outcome: { type: "timeout" } }] },
    { output: [exit(0)] },
    { status: "failed", output: "Nothing matched" },
  ].flatMap((output) => [
    { type: "shell_call", call_id: "c", action: {} },
    { type: "shell_call_output", call_id: "c", ...output },
  ]);
  const { calls } = await readContent([{ input }]);
  expect(calls.map((call) => `${call.status} ${call.exitCode}`)).toEqual([
    "failed 3",
    "failed null",
    "ok 0",
    "failed null",
  ]);
});

test("Cline: calls written as tags, and the CLI's lists of operations", async () => {
  const say = (role, ...texts) => ({ role, content: texts.map((text) => ({ type: "text", text })) });
  const { calls, skipped } = await readContent([
    say("user", "<task>Go</task>", "<environment_details></environment_details>"),
    say("assistant", "Now:\n<execute_command>\n<command>ls <a> -y</command>\n</execute_command>"),
    say("user", "[execute_command for 'ls <a> -y'] Result:", "The user denied this operation."),
    say(
      "assistant",
      '<use_mcp_tool><server_name>kiln</server_name><tool_name>get</tool_name><arguments>{"a":1}</arguments></use_mcp_tool>',
    ),
    say("user", "[use_mcp_tool for 'kiln'] Result:", "Error:\nno", "<environment_details>"),
    say("assistant", "<attempt_completion><result>Done</result></attempt_completion>"),
  ]);
  expect(skipped).toEqual([]);
  expect(calls).toMatchObject([
    { commands: ["ls <a> -y"], status: "cancelled" },
    failed("no", { server: "kiln", name: "get", input: { a: 1 } }),
  ]);
  const content = [{ query: "ls -y", result: "", error: "no", success: false }];
  const messages = [
    {
      role: "assistant",
      content: [{ type: "tool_use", id: "c", name: "run_commands", input: { commands: ["ls -y"] } }],
    },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "c", content }] },
  ];
  const cli = await readContent([{ version: 1, updated_at: "", agent: "lead", sessionId: "s", messages }]);
  expect(cli.calls).toMatchObject([failed("no", { harness: "cline", commands: ["ls -y"] })]);
});

test("SWE-agent: actions as text, less the demonstration and the prompt", async () => {
  const trajectory = [{ action: "ls -y", observation: "no" }];
  const history = [
    { role: "assistant", action: "pwd", is_demo: true },
    { role: "assistant", action: "ls -y\n" },
    { role: "user", content: "no\n(Open file: n/a)\n(Current directory: /a)\nbash-$" },
    { role: "assistant", action: "edit 1:1\nrm x\nend_of_edit" },
  ];
  const listed = { commands: ["ls -y"], output: "no" };
  expect((await readContent([{ trajectory, history }])).calls).toMatchObject([
    listed,
    { name: "edit", commands: [] },
  ]);
  expect((await readContent([{ trajectory }])).calls).toMatchObject([listed]);
});

test("OpenHands: the SDK's events, and one event alone", async () => {
  const event = (kind, tool_call_id, fields) => ({ kind, source: "agent", tool_call_id, ...fields });
  const act = (id, text) =>
    event("ActionEvent", id, { tool_name: "terminal", tool_call: { arguments: text } });
  const history = [
    act("a", '{"command":"sleep 99"}'),
    event("ObservationEvent", "a", { observation: { content: [{ text: "" }], exit_code: -1 } }),
    act("b", '{"line":"ls"}'),
    event("AgentErrorEvent", "b", { error: "no" }),
  ];
  expect((await readContent([{ instance_id: "i", history }])).calls).toMatchObject([
    { commands: ["sleep 99"], status: "ok", exitCode: null },
    failed("no", { input: { line: "ls" } }),
  ]);
  expect(await readContent([history[0]])).toMatchObject({
    calls: [],
    skipped: [{ reason: expect.stringContaining("one event") }],
  });
});

test("AI SDK: each step of a UI message is a reply, so that a later one can be a retry", async () => {
  const { calls } = await sample("ai-sdk-6-ui.json");
  expect(new Set(calls.map((call) => call.batch)).size).toBe(4);
});

test("a file that another format's reader once took keeps its calls' keys", async () => {
  const firstKey = async (name) => (await sample(name)).calls[0].key;
  expect([await firstKey("cline.json"), await firstKey("swe-agent.traj")]).toEqual([
    "k_32ec46276b65beb48be577644c3a",
    "k_2391e25107b3d8c0360b50912ca0",
  ]);
});

test("LangChain in Python: input as it is printed, and a call that could not be parsed", async () => {
  const run = {
    id: "r",
    run_type: "tool",
    name: "list",
    inputs: { input: `{'a': "it's", 'b': ['x\\'"', None, True]}` },
  };
  expect((await readContent([run])).calls[0].input).toEqual({ a: "it's", b: [`x'"`, null, true] });
  const invalid = {
    id: "c",
    name: "list",
    args: '{"a":',
    error: "Function list arguments are not valid JSON",
  };
  const { calls } = await readContent([
    { type: "ai", content: "", tool_calls: [], invalid_tool_calls: [invalid] },
  ]);
  expect(calls).toMatchObject([failed(invalid.error, { input: '{"a":' })]);
});
