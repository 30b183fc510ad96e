import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { tempDir } from "../../testing/cli.ts";
import { bundleFile, bundleOf } from "../../testing/enforce.ts";
import { loadGuard } from "../library/index.ts";
import { mayOmit } from "./schema-paths.ts";

const items = [{ id: 1, url: "u1", user: { login: "ana", avatar: "a1" } }];
const text = (value) => ({
  content: [{ type: "text", text: typeof value === "string" ? value : JSON.stringify(value) }],
});
const BIG = '{"items":[{"url":12345678901234567892,"id":12345678901234567891,"user":{"avatar":"a"}}]}';

async function connect(rule = {}) {
  const server = new McpServer({ name: "hub", version: "1" });
  let created = 0;
  const item = z.object({
    id: z.number(),
    url: z.string(),
    user: z.object({ login: z.string(), avatar: z.string().optional() }),
  });
  server.registerTool("create", {}, () => text({ items, created: ++created }));
  server.registerTool("typed", { outputSchema: { items: z.array(item) } }, () => ({
    ...text({ items }),
    structuredContent: { items },
  }));
  server.registerTool("counted", {}, () => ({ ...text({ count: 1 }), structuredContent: { items } }));
  server.registerTool("fails", {}, () => ({ ...text({ items }), isError: true }));
  server.registerTool("prose", {}, () => text("items.0.url is [not JSON"));
  server.registerTool("big", {}, () => text(BIG));
  const bundle = bundleFile(
    bundleOf([
      { type: "trim", tool: "hub", paths: ["items.*.url", "items.*.user.avatar", "absent"], ...rule },
    ]),
  );
  vi.stubEnv("SANCHO_HOME", tempDir());
  const guard = await loadGuard(bundle, { record: false });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(guard.mcp("hub", far));
  const client = new Client({ name: "test", version: "1" });
  await client.connect(near);
  onTestFinished(() => client.close());
  await client.listTools();
  return async (name, input = {}) => {
    const result = await client.callTool({ name, arguments: input });
    return { ...result, texts: result.content.map((part) => part.text) };
  };
}

test("a trimmed result names what it lost, and can be had whole without running the tool again", async () => {
  const call = await connect();
  const [json, note] = (await call("create")).texts;
  expect(JSON.parse(json)).toEqual({ items: [{ id: 1, user: { login: "ana" } }], created: 1 });
  const [, input] =
    /^sancho: trimmed items\.\*\.url, items\.\*\.user\.avatar from .* call sancho_whole_result with (\{.*\})/.exec(
      note,
    );
  expect((await call("sancho_whole_result", JSON.parse(input))).texts).toEqual([
    JSON.stringify({ items, created: 1 }),
  ]);
  const id = /"id":"(\w+)"/.exec((await call("counted")).texts[1])[1];
  expect((await call("sancho_whole_result", { id })).texts).toEqual([
    '{"count":1}',
    JSON.stringify({ items }),
  ]);
  expect((await call("sancho_whole_result", { id: "other" })).isError).toBe(true);
});

test("what the output schema requires stays, as the client's own validation shows", async () => {
  const { structuredContent, texts } = await (await connect())("typed");
  const kept = { items: [{ id: 1, url: "u1", user: { login: "ana" } }] };
  expect(structuredContent).toEqual({
    ...kept,
    sancho: expect.stringContaining("trimmed items.*.user.avatar from"),
  });
  expect(JSON.parse(texts[0])).toEqual(kept);
});

test("errors, prose, 64-bit numbers and results under observation stay as they are", async () => {
  const call = await connect();
  expect((await call("fails")).texts[0]).toBe(JSON.stringify({ items }));
  expect((await call("prose")).texts).toEqual(["items.0.url is [not JSON"]);
  expect((await call("big")).texts[0]).toBe('{"items":[{"id":12345678901234567891,"user":{}}]}');
  expect((await (await connect({ observe: true }))("create")).texts).toEqual([
    JSON.stringify({ items, created: 1 }),
  ]);
});

test.each([
  [{ properties: { a: { items: { $ref: "#/$defs/x" } } }, $defs: { x: { required: ["b"] } } }, false],
  [{ properties: { a: { items: { anyOf: [{ type: "null" }, { required: ["b"] }] } } } }, false],
  [{ properties: { a: { items: { $ref: "other.json" } } } }, false],
  [{ properties: { a: { uniqueItems: true } } }, false],
  [{ additionalProperties: { items: { minProperties: 2 } } }, false],
  [{ required: ["a", "b"], properties: { a: { items: { required: ["c"] } } } }, true],
])("under %j, a.*.b may go: %s", (schema, allowed) => {
  expect(mayOmit(schema, "a.*.b")).toBe(allowed);
});
