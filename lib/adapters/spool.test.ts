import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { sancho, tempDir } from "../testing/cli.ts";
import { bundleFile, bundleOf, listen, spooled } from "../testing/enforce.ts";
import { spoolDecisions } from "./recorder.ts";
import { drainSpool } from "./spool.ts";
import { appendToSpool, sealedSegments } from "./spool-files.ts";

const base = { catalog: "tests", release: 1, adapter: "wrapper", outcome: "pass", steps: [] };
const record = (n, word = "") => ({
  ...base,
  id: `decision${n}`,
  time: "2026-01-01T00:00:00Z",
  runtime: "r",
  call: { argv: ["x", word] },
});

test("a drain sends batches of 500, and loses nothing to a failure or a torn line", async () => {
  const home = tempDir();
  appendToSpool(
    home,
    Array.from({ length: 1100 }, (_, n) => record(n)),
  );
  appendFileSync(join(home, "spool/open.jsonl"), '\n{"id":"torn');
  appendToSpool(home, [record(1100)]);
  await expect(drainSpool(home, () => Promise.reject(new Error("down")))).rejects.toThrow("down");
  const sizes = [];
  expect(await drainSpool(home, async (batch) => void sizes.push(batch.length))).toBe(1101);
  expect(sizes).toEqual([500, 500, 101]);
  expect(await spooled(home)).toEqual([]);
});

test("past its bound the spool drops the oldest", () => {
  const home = tempDir();
  for (let n = 0; n < 66; n++) appendToSpool(home, [record(n, "x".repeat(1 << 20))]);
  const segments = sealedSegments(home);
  expect(segments).toHaveLength(64);
  expect(JSON.parse(readFileSync(segments[0], "utf8")).id).toBe("decision2");
});

test("secrets are redacted wherever a record holds them, and huge calls are cut", async () => {
  const [home, secret] = [tempDir(), `ghp_${"a1B2".repeat(9)}`];
  const call = { argv: ["x", "--password", "hunter2-pass", secret] };
  const texts = { message: secret, steps: [{ layer: "parse", rule: "r1", note: `${secret} hunter2-pass` }] };
  spoolDecisions({ home }, [
    {
      ...base,
      ...texts,
      id: "secret1",
      time: 0,
      call,
      rewritten: { line: `x ${secret}` },
      result: { status: "failed", output: `bad: hunter2-pass ${secret}` },
    },
    {
      ...base,
      id: "secret2",
      time: 0,
      call: { tool: "s/t", input: { apiKey: "hunter2-pass", rows: Array(250).fill("word ".repeat(900)) } },
    },
  ]);
  const records = await spooled(home);
  expect(records).toHaveLength(2);
  expect(JSON.stringify(records)).not.toMatch(/ghp_a1B2|hunter2/);
  expect(JSON.stringify(records).length).toBeLessThan(20_000);
});

test("a burst of calls arrives without a later call, with what was spooled while the dashboard was down", async () => {
  const received = new Set();
  let up = false;
  const dashboard = await listen(async (request, response) => {
    const { decisions } = await json(request);
    const good =
      up && request.url === "/api/v1/decisions" && request.headers.authorization === "Bearer sesame";
    if (good) for (const { call } of decisions) received.add(call.argv[1]);
    response.writeHead(good ? 204 : 503).end();
  });
  const bundle = bundleFile(bundleOf([{ tool: "echo", type: "ignore", param: "--old" }]));
  const env = { SANCHO_HOME: tempDir(), SANCHO_URL: dashboard.url, SANCHO_TOKEN: "sesame" };
  const call = (word) => sancho(["exec", "--bundle", bundle, "--", "echo", word], { env });
  expect(await call("early")).toMatchObject({ code: 0, stdout: "early\n", stderr: "" });
  const lastError = () => readFileSync(join(env.SANCHO_HOME, "spool/last-error.txt"), "utf8");
  await vi.waitFor(() => expect(lastError()).toContain("503"), 30_000);
  up = true;
  await Promise.all(["a", "b", "c", "d", "e"].map(call));
  await vi.waitFor(() => expect([...received].sort()).toEqual(["a", "b", "c", "d", "e", "early"]), 30_000);
});
