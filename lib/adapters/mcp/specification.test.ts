import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { cleanEnv, sancho, sanchoBin, tempDir } from "../../testing/cli.ts";
import { bundleFile, bundleOf, listen, TAG } from "../../testing/enforce.ts";

const bundle = bundleFile(
  bundleOf([{ tool: "todo", type: "alias", of: "param", from: "status", to: "state" }]),
);
const proxy = (url) => ["mcp", "--bundle", bundle, "--tool", "todo", "--", url];
const CALL = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"a","arguments":{"status":1}}}';

/** A server of the official SDK that can forget its sessions, as on a restart. */
async function forgetful() {
  const state = { sessions: new Map(), started: [], calls: 0 };
  const { url } = await listen(async (request, response) => {
    const id = request.headers["mcp-session-id"];
    if (id) return state.sessions.get(id)?.handleRequest(request, response) ?? response.writeHead(404).end();
    const server = new McpServer({ name: "todo", version: "1" });
    server.server.oninitialized = () => state.started.push(server.server.getClientVersion().name);
    const answer = (structuredContent) => ({ content: [], structuredContent });
    const inputSchema = { state: z.string() };
    server.registerTool("count", { inputSchema, outputSchema: { calls: z.number() } }, () =>
      answer({ calls: ++state.calls }),
    );
    server.registerTool("tally", { inputSchema, outputSchema: z.object({}).catchall(z.number()) }, () =>
      answer({ open: 1 }),
    );
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (session) => state.sessions.set(session, transport),
    });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  const client = new Client({ name: "agent", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [sanchoBin, ...proxy(url)],
      env: cleanEnv(),
    }),
  );
  onTestFinished(() => client.close());
  return {
    state,
    client,
    call: async (name, input) => (await client.callTool({ name, arguments: input })).structuredContent,
  };
}

test("after a 404 one new session serves all waiting calls, each once", async () => {
  const { state, call } = await forgetful();
  await call("count", { state: "a" });
  state.sessions.clear();
  const answers = await Promise.all([1, 2, 3].map(() => call("count", { state: "a" })));
  expect(answers.map(({ calls }) => calls).sort()).toEqual([2, 3, 4]);
  expect(state.started).toEqual(["agent", "agent"]);
});

test("a note is in the structured content too, where a validating client accepts it", async () => {
  const { client, call } = await forgetful();
  await client.listTools();
  expect(await call("count", { state: "a" })).toEqual({ calls: 1 });
  expect(await call("count", { status: "a" })).toEqual({ calls: 2, sancho: expect.stringMatching(TAG) });
  expect(await call("tally", { status: "a" })).toEqual({ open: 1 });
});

const ANSWER =
  '{"jsonrpc":"2.0","id":1,\n"result":{"content":[],"structuredContent":{"a":9007199254740993,"b":9007199254740992}}}';

test.each([
  ["application/json", ANSWER],
  ["text/event-stream", `data: ${ANSWER.replace("\n", "\ndata: ")}\n\n`],
])("an answer as %s keeps its 64-bit numbers, however long it takes", async (type, body) => {
  // Time-outs of `fetch` count ticks of 499 ms. With ticks of 1 ms, 300 seconds pass within one.
  const hurry = join(tempDir(), "hurry.cjs");
  writeFileSync(
    hurry,
    "const own = setTimeout; setTimeout = (run, ms, ...rest) => own(run, ms === 499 ? 1 : ms, ...rest);",
  );
  const { url } = await listen((_, response) => {
    response.setHeader("content-type", type);
    if (type === "text/event-stream") response.flushHeaders();
    setTimeout(() => response.end(body), 1200);
  });
  const { stdout } = await sancho(proxy(url), { input: CALL, env: { NODE_OPTIONS: `--require "${hurry}"` } });
  expect(stdout).toMatch(/^[^\n]*"a":9007199254740993,"b":9007199254740992[^\n]*\n$/);
});
