import { expect, test } from "vitest";
import { bundleOf } from "../../testing/enforce.ts";
import { loadGuard } from "./index.ts";

const contract = { form: "http", commands: [{ path: "POST /search", safeToRepeat: true }] };
const RULES = [
  { type: "alias", of: "param", from: "max", to: "limit" },
  { type: "alias", of: "command", from: "GET /page/{id}", to: "GET /pages/{id}" },
  { type: "retry", contains: "HTTP 429", delayMs: 1 },
  { type: "hint", contains: "gone", advice: "Search für it." },
];
const bundle = bundleOf(
  RULES.map((rule) => ({ tool: "api", ...rule })),
  { tools: [{ name: "api", contract }] },
);
const guard = await loadGuard(bundle, { record: false });

const echo = guard.handler("api", async (request) => new Response(`${request.url} ${await request.text()}`));
const post = (path, body, type = "application/json") =>
  new Request(`http://api.test${path}`, { method: "POST", body, headers: { "content-type": type } });
const seen = async (request) => (await (await echo(request)).text()).replace("http://api.test", "");

test("each parameter stays where it travelled, and the rest of the request stays as it was", async () => {
  expect(await seen(post("/a?max=1&t=x&t=y", '{"id":9007199254740993}'))).toBe(
    '/a?t=x&t=y&limit=1 {"id":9007199254740993}',
  );
  expect(await seen(post("/a?q=1", '{"max":2}'))).toBe('/a?q=1 {"limit":2}');
  expect(await seen(post("/a?max=1", "plain", "text/plain"))).toBe("/a?limit=1 plain");
  expect(await seen(post("/a?max=1", "{broken"))).toBe("/a?limit=1 {broken");
  expect(await seen(new Request("http://api.test/page/7"))).toBe("/pages/7 ");
});

test("only a request that is safe to repeat is repeated, with its body; a failure gets its hint", async () => {
  const bodies = [];
  const busy = guard.handler("api", async (request) => {
    bodies.push(await request.text());
    return new Response("gone", { status: 429 });
  });
  await busy(post("/search", "[1]"));
  const response = await busy(post("/orders", "[2]"));
  expect(bodies).toEqual(["[1]", "[1]", "[1]", "[2]"]);
  expect([await response.text(), response.headers.get("sancho-note")]).toEqual([
    "gone",
    expect.stringContaining("Search f\\u00fcr it."),
  ]);
});

test("a guard without a good bundle passes calls through, and says so", async () => {
  for (const [source, key] of [[{ format: 1 }], [bundle, "A".repeat(43)]]) {
    const warnings = [];
    const open = await loadGuard(source, { key, onWarning: (warning) => warnings.push(warning) });
    expect([open.argv("api", ["--max"]), warnings]).toEqual([
      ["--max"],
      [expect.stringContaining("unchecked")],
    ]);
  }
});
