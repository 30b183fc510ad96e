import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { packagePath } from "../../package-root.ts";
import { sancho, sanchoBin, start, tempDir } from "../../testing/cli.ts";
import { bundleFile, bundleOf, listen, spooled, TAG } from "../../testing/enforce.ts";

const REST = [
  { type: "alias", of: "param", from: "max", to: "limit" },
  { type: "ignore", param: "trace" },
  { type: "alias", of: "command", from: "GET /page/{id}", to: "GET /pages/{id}" },
  { type: "reject", param: "sort", message: "There is no sorting." },
  { type: "retry", contains: "HTTP 429", delayMs: 1 },
  { type: "hint", contains: "busy", advice: "Ask the user first." },
];
const GRAPHQL = [
  { type: "alias", of: "param", command: "query issues", from: "status", to: "state" },
  { type: "reject", command: "query issues", param: "sort", message: "There is no sorting." },
  { type: "hint", contains: "Unknown argument", advice: "Read the schema." },
];
const contract = { form: "http", commands: [{ path: "POST /search", safeToRepeat: true }] };
const bundle = bundleFile(
  bundleOf(
    [
      ...REST.map((rule) => ({ tool: "api", ...rule })),
      ...GRAPHQL.map((rule) => ({ tool: "graph", ...rule })),
    ],
    {
      tools: [{ name: "api", contract }, { name: "graph" }],
    },
  ),
);
const JSON_TYPE = { "content-type": "application/json" };

const running = [];
async function started(program, args, env) {
  const run = start(program, args, { env });
  running.push(run);
  await vi.waitFor(() => expect(run.output.stdout, run.output.stderr).toContain("\n"), 60_000);
  return { ...run, line: run.output.stdout.trim() };
}

async function proxy(target, flags) {
  const home = tempDir();
  const {
    line: url,
    child,
    done,
  } = await started(process.execPath, [sanchoBin, "proxy", ...flags, "--port", "0", "--", target], {
    SANCHO_HOME: home,
  });
  const open = (path, { body, headers = body ? JSON_TYPE : {}, method = body ? "POST" : "GET" } = {}) =>
    httpRequest(url, { path, method, headers, agent: false }).end(body);
  const ask = async (...args) => {
    const [response] = await once(open(...args), "response");
    const bytes = await buffer(response);
    const { statusCode: status, headers } = response;
    return {
      response,
      status,
      bytes,
      text: String(bytes),
      seen: headers["x-seen"],
      note: headers["sancho-note"],
    };
  };
  const stop = async () => {
    child.kill();
    expect((await done).code).toBe(0);
    return spooled(home);
  };
  return { url, open, ask, stop };
}

let python;
let api;
beforeAll(async () => {
  python = `http://127.0.0.1:${(await started("python3", [packagePath("lib/testing/http-server.py")])).line}`;
  api = await proxy(`${python}/v1`, ["--bundle", bundle, "--tool", "api"]);
});
afterAll(() => {
  for (const { child } of running) child.kill();
});

test("what no rule changes passes byte for byte, both ways", async () => {
  expect(api.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const body = '\uFEFF{ "id": 9007199254740993, "n": 1.0, "é": "\\u00e9" }';
  const { response, ...answer } = await api.ask("/a%2Fb?x=a%20b&flag&y=%FF", { body });
  expect(answer).toMatchObject({ seen: "POST /v1/a%2Fb?x=a%20b&flag&y=%FF", text: body, note: undefined });
  expect([response.statusMessage, response.rawHeaders.join()]).toEqual([
    "As Asked",
    expect.stringContaining("Set-Cookie,a=1,Set-Cookie,b=2"),
  ]);
  const large = randomBytes(11 << 20);
  expect((await api.ask("/file", { body: large, headers: {} })).bytes.equals(large)).toBe(true);
});

test("a rewrite changes only what the rule names, and keeps 64-bit numbers", async () => {
  expect(
    await api.ask("/page/7?q=a%20b&max=1&flag", {
      body: '{ "n": 1.0 }',
      method: "DELETE",
      headers: { ...JSON_TYPE, "content-length": 12 },
    }),
  ).toMatchObject({
    seen: "DELETE /v1/page/7?q=a%20b&flag&limit=1",
    text: '{ "n": 1.0 }',
    note: expect.stringMatching(TAG),
  });
  expect((await api.ask("/page/7")).seen).toBe("GET /v1/pages/7");
  const body = '{"trace":9007199254740993,"max":9007199254740992,"id":18446744073709551615}';
  const mended = '{"limit":9007199254740992,"id":18446744073709551615}';
  const ways = [
    { body },
    { body, headers: { ...JSON_TYPE, "transfer-encoding": "chunked" } },
    { body: gzipSync(body), headers: { ...JSON_TYPE, "content-encoding": "gzip" } },
    { body, headers: { ...JSON_TYPE, connection: "Upgrade", upgrade: "h2c" } },
  ];
  for (const way of ways) expect((await api.ask("/a", way)).text).toBe(mended);
});

test("a link of the server's own leads to the same place, under the same rules", async () => {
  const seen = async (path) => (await api.ask(path)).seen.slice("GET ".length);
  const asked = ["/", "/v1", "/v1/", "/v1/page/7", "/v1/v1/a?max=1", "/v10"];
  const reached = ["/v1", "/v1", "/v1/", "/v1/pages/7", "/v1/v1/a?limit=1", "/v1/v10"];
  expect(await Promise.all(asked.map(seen))).toEqual(reached);
  expect((await api.ask("/a", { headers: { cookie: "a".repeat(20_000) } })).status).toBe(200);
});

test("a refused request never reaches the server, nor one for another place", async () => {
  const refused = (status, text) => ({ status, seen: undefined, text: expect.stringContaining(text) });
  expect(await api.ask("/a?sort=x")).toMatchObject(refused(400, "There is no sorting."));
  const padded = {
    body: JSON.stringify({ sort: 1, pad: "x".repeat(10 << 20) }),
    headers: { ...JSON_TYPE, connection: "keep-alive" },
  };
  expect(await api.ask("/a", padded)).toMatchObject(refused(413, "10 MB"));
  expect(await api.ask(`${python}/admin`)).toMatchObject(refused(400, "one server"));
  for (const path of ["/../admin", "/a/%2e%2E/%2e./admin"])
    expect(await api.ask(path)).toMatchObject(refused(400, "leads out"));
});

test("only what is safe is repeated, with its body, and a failure gets its hint", async () => {
  const [search, orders] = [
    await api.ask("/search", { body: "[1]" }),
    await api.ask("/orders", { body: "[2]" }),
  ];
  expect([search.status, orders.status], `${search.text} ${orders.text}`).toEqual([200, 429]);
  expect([search, orders].map(({ status, bytes }) => `${status} ${gunzipSync(bytes)}`)).toEqual([
    "200 done 3 [1]",
    "429 busy 1 [2]",
  ]);
  expect(orders.note).toContain("Ask the user first.");
});

test("an answer streams, and a redirect is the client's to follow", async () => {
  const [events] = await once(api.open("/events"), "response");
  await once(events, "readable");
  expect(String(events.read())).toBe("first");
  expect((await api.ask("/go-on")).response).toMatchObject({
    statusCode: 302,
    headers: { location: "/elsewhere" },
  });
  expect(String(await buffer(events))).toBe("last");
});

test("GraphQL is mended and refused in its own terms, and its errors count as failures", async () => {
  const graph = await proxy(`${python}/graphql`, ["--bundle", bundle, "--tool", "graph"]);
  const ask = (path, query) =>
    graph.ask(path, { body: `{"query":${JSON.stringify(query)},"variables":{"id":9007199254740993}}` });
  expect(await ask("/", "query($id: Long) { issues(status: OPEN, id: $id) { id } }")).toMatchObject({
    seen: "POST /graphql",
    text: expect.stringMatching(/state: OPEN.*9007199254740993/),
  });
  expect(JSON.parse((await ask("/graphql", "{ issues(sort: ID) { id } }")).text).errors[0].message).toContain(
    "no sorting",
  );
  expect((await ask("/graphql", "{ teams(status: OPEN) { id } }")).note).toContain("Read the schema.");
  expect((await graph.stop()).map(({ outcome, result }) => `${outcome} ${result?.status}`)).toEqual([
    "rewrite ok",
    "reject undefined",
    "pass failed",
  ]);
});

test("with no bundle it records; a server that is down, or breaks off, is told as such", async () => {
  const server = await listen((request, response) => {
    if (request.url === "/broken") response.write("a", () => response.destroy());
    else request.pipe(response);
  });
  const bare = await proxy(server.url, ["--tool", "api"]);
  const large = JSON.stringify("x".repeat(11 << 20));
  expect((await bare.ask("/a?max=1", { body: large })).text === large).toBe(true);
  await expect(bare.ask("/broken")).rejects.toThrow("aborted");
  await server.close();
  expect(await bare.ask("/b")).toMatchObject({
    status: 502,
    text: expect.stringContaining("did not answer"),
  });
  expect(await bare.stop()).toMatchObject([
    { call: { tool: "api/POST /a", input: { max: "1" } }, result: { status: "ok" } },
    {},
    { result: { status: "failed" } },
  ]);
});

test("an idle connection to the server is closed, and not used again", async () => {
  const sockets = new Set();
  const server = await listen((request, response) => {
    sockets.add(request.socket);
    response.setHeader("keep-alive", "timeout=60").end();
  });
  const bare = await proxy(server.url, ["--tool", "api"]);
  await bare.ask("/a");
  // `end`, unlike `close`, shows that it was the proxy that closed.
  await once([...sockets][0], "end");
  expect(await bare.ask("/b")).toMatchObject({ status: 200 });
  expect(sockets.size).toBe(2);
  await bare.stop();
});

test.each([
  [["--port", "0", "--", "localhost:1"], 2, "URL"],
  [["--port", "x", "--", "URL"], 2, "--port"],
  [["--port", "PORT", "--", "URL"], 1, "in use"],
])("%j is refused", async (args, code, text) => {
  const filled = args.map((word) => ({ URL: python, PORT: new URL(api.url).port })[word] ?? word);
  expect(await sancho(["proxy", "--tool", "api", ...filled])).toMatchObject({
    code,
    stderr: expect.stringContaining(text),
  });
});
