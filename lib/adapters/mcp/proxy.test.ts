import { readFileSync } from "node:fs";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldStdio } from "@modelcontextprotocol/sdk/client/stdio.js";
import { McpServer as OldServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport as OldHttp } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test } from "vitest";
import { cleanEnv, sancho, sanchoBin, tempDir } from "../../testing/cli.ts";
import { bundleFile, bundleOf, ECHO_SERVER, listen, spooled, TAG } from "../../testing/enforce.ts";
import { todoServer } from "../../testing/mcp-server.mjs";
import { loadGuard } from "../library/index.ts";

const RULES = [
  { type: "alias", of: "param", command: "list_tasks", from: "status", to: "state" },
  { type: "alias", of: "param", command: "list_tasks", from: "squad", to: "team" },
  { type: "alias", of: "command", from: "get_tasks", to: "list_tasks" },
  { type: "normalize", param: "state", values: { done: "completed" } },
  { type: "reject", param: "sort", message: "There is no sorting." },
  { type: "retry", contains: "busy", delayMs: 1 },
  { type: "hint", contains: "busy", advice: "Ask the user first." },
];
const contract = { form: "json", commands: [{ path: "sync", safeToRepeat: true }] };
const bundle = bundleFile(
  bundleOf(
    RULES.map((rule) => ({ tool: "todo", ...rule })),
    { tools: [{ name: "todo", contract }] },
  ),
);
const proxy = (...rest) => ["mcp", "--bundle", bundle, "--tool", "todo", ...rest];
const info = { name: "test", version: "1" };

const stdio = (sdk) => async () => [
  process.execPath,
  join(import.meta.dirname, "../../testing/mcp-server.mjs"),
  sdk,
];
async function oldHttp(wrap = (transport) => transport) {
  const transport = new OldHttp({ sessionIdGenerator: () => "session-1" });
  await todoServer(OldServer).connect(wrap(transport));
  return [(await listen((request, response) => transport.handleRequest(request, response))).url];
}
async function newHttp() {
  const counts = new Map();
  const handler = createMcpHandler(() => todoServer(McpServer, counts));
  return [(await listen(getRequestListener(handler.fetch, { overrideGlobalObjects: false }))).url];
}

const CLIENTS = {
  v1: () => [new OldClient(info), OldStdio],
  "v2 with a handshake": () => [new Client(info), StdioClientTransport],
  "v2, stateless": () => [
    new Client(info, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    StdioClientTransport,
  ],
};

async function connect(name, args, env) {
  const [client, Transport] = CLIENTS[name]();
  await client.connect(
    new Transport({ command: process.execPath, args: [sanchoBin, ...args], env: cleanEnv(env) }),
  );
  onTestFinished(() => client.close());
  return client;
}

async function expectEnforced(client) {
  const call = async (name, input = {}) => {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    return [isError, ...content.map(({ text }) => text)];
  };
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["list_tasks", "sync", "charge"]);
  expect(await call("list_tasks", { state: "open" })).toEqual([false, '{"state":"open"}']);
  expect(await call("get_tasks", { status: "Done", squad: "Équipe" })).toEqual([
    false,
    '{"state":"completed","team":"Équipe"}',
    expect.stringMatching(TAG),
  ]);
  expect(await call("list_tasks", { sort: "a" })).toEqual([
    true,
    expect.stringContaining("There is no sorting."),
  ]);
  expect(await call("sync")).toEqual([false, "done on attempt 3"]);
  expect(await call("charge")).toEqual([
    true,
    "busy on attempt 1",
    expect.stringContaining("Ask the user first."),
  ]);
}

test.each([
  ["v1", "v1 on stdio", stdio("v1")],
  ["v2 with a handshake", "v1 on stdio", stdio("v1")],
  ["v2, stateless", "v2 on stdio", stdio("v2")],
  ["v1", "v1 on HTTP with a session", () => oldHttp()],
  ["v1", "v2 on HTTP", newHttp],
  ["v2, stateless", "v2 on HTTP", newHttp],
])("a client of SDK %s and a server of SDK %s", async (name, _, server) => {
  const home = tempDir();
  const client = await connect(name, proxy("--", ...(await server())), { SANCHO_HOME: home });
  await expectEnforced(client);
  await client.close();
  const records = await spooled(home);
  expect(records.map(({ outcome, result }) => `${outcome} ${result?.status}`)).toEqual([
    "pass ok",
    "rewrite ok",
    "reject undefined",
    "pass ok",
    "pass failed",
  ]);
  expect(records[3].steps.map(({ rule }) => rule)).toEqual(["r6", "r6"]);
});

test("the library does the same inside a server", async () => {
  const guard = await loadGuard(JSON.parse(readFileSync(bundle, "utf8")), {
    record: false,
  });
  const [url] = await oldHttp((transport) => guard.mcp("todo", transport));
  await expectEnforced(
    await connect("v1", [
      "mcp",
      "--bundle",
      bundleFile(bundleOf([], { tools: [] })),
      "--tool",
      "todo",
      "--",
      url,
    ]),
  );
});

test("widened schemas admit what the rules mend, and nothing else", async () => {
  const client = await connect("v1", proxy("--widen", "--", ...(await oldHttp())));
  const { tools } = await client.listTools();
  for (const name of ["list_tasks", "get_tasks"]) {
    const { inputSchema } = tools.find((tool) => tool.name === name);
    const validate = new AjvJsonSchemaValidator().getValidator({
      ...inputSchema,
      additionalProperties: false,
    });
    const inputs = [
      { status: "DONE" },
      { state: "Done" },
      { state: "open" },
      { state: "later" },
      { colour: 1 },
    ];
    expect(inputs.map((input) => validate(input).valid)).toEqual([true, true, true, false, false]);
  }
});

const request = (id, input) =>
  `{"jsonrpc":"2.0", "id":${id},"method":"tools/call","params":{"name":"list_tasks","arguments":${input}}}`;
async function exchange(args, ...lines) {
  const { stdout } = await sancho(proxy(...args), { input: lines.join("\n") });
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .sort((a, b) => a.id - b.id);
}

test("a call that passes keeps its bytes, a rewritten one its long numbers, and a batch is checked too", async () => {
  const valid = request(0, '{ "n": 1.0 }');
  const answers = await exchange(
    ["--", ...ECHO_SERVER],
    valid,
    request(1, '{"status":"a","n":9007199254740993}'),
    `[${request(2, '{"sort":1}')}]`,
  );
  expect(answers.map(({ result }) => result.content[0].text)).toEqual([
    valid,
    expect.stringContaining('{"state":"a","n":9007199254740993}'),
    expect.stringContaining("no sorting"),
  ]);
});

test("a server that fails over HTTP gives an error, not a wait; headers come from the environment", async () => {
  const { url } = await listen((request, response) => response.writeHead(401).end(request.headers["x-from"]));
  const [{ error }] = await exchange(["--header", `X-From: $\{SANCHO_HOME}`, "--", url], request(1, "{}"));
  expect(error.message).toMatch(/HTTP 401.*\/sancho/);
});

test("a server's Retry-After is honoured: a wait that is too long ends the retries", async () => {
  let requests = 0;
  const { url } = await listen((_, response) => {
    response.writeHead(429, { "retry-after": ++requests === 1 ? "0" : "3600" }).end("busy");
  });
  const [{ id, error }] = await exchange(["--", url], request(1, "{}").replace("list_tasks", "sync"));
  expect([id, requests, error.message]).toEqual([1, 2, expect.stringContaining("Retry-After: 3600")]);
});

test("the proxy ends as its server does", async () => {
  expect((await sancho(proxy("--", "sh", "-c", "exit 3"))).code).toBe(3);
  expect(await sancho(proxy("--", "no-such-server"))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("could not be started"),
  });
});
