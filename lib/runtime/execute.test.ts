import { expect, test } from "vitest";
import { bundleFor } from "../testing/bundles.ts";
import { execute, mayFollowUp } from "./execute.ts";
import { hintsFor } from "./hints.ts";

const bundle = bundleFor(
  [
    { type: "retry", contains: "503", attempts: 3, delayMs: 100 },
    { type: "hint", contains: "fcntl", advice: "fcntl.flock is Python; in Rust use fs2." },
    { type: "ignore", param: "--no-pager" },
    { type: "reject", command: "wipe", message: "No." },
  ],
  { form: "argv", commands: [{ path: "list", safeToRepeat: true }, { path: "send" }] },
);

async function run(line, ...results) {
  const [ran, waits] = [[], []];
  const io = {
    run: async ({ argv }, attempt) => {
      ran.push(argv.join(" "));
      return results[attempt - 1] ?? { failed: false, output: "fcntl 503" };
    },
    sleep: async (ms) => void waits.push(ms),
    random: () => 0.5,
    now: () => Date.parse("2026-03-01T00:00:00Z"),
  };
  return { ...(await execute(bundle, { argv: line.split(" ") }, io)), ran, waits };
}

const busy = { failed: true, output: "HTTP 503" };

test("retries the corrected call with jittered backoff, within the bound", async () => {
  const { ran, waits, result, decision } = await run("t list --no-pager", busy, busy, busy, busy);
  expect({ ran, waits, result }).toEqual({
    ran: ["t list", "t list", "t list"],
    waits: [75, 150],
    result: busy,
  });
  expect(decision.steps.map((step) => step.layer)).toEqual(["parse", "serialize", "execute", "execute"]);
});

test.each([
  [{ ...busy, retryAfter: "2" }, [2000]],
  [{ ...busy, retryAfter: "Sun, 01 Mar 2026 00:00:07 GMT" }, [7000]],
  [{ failed: true, output: "503\nRetry-After: 3\n" }, [3000]],
  [{ ...busy, retryAfter: "3600" }, []],
  [{ ...busy, final: true }, []],
  [{ failed: true, output: "404" }, []],
])("after %j it waits %j", async (result, waits) => {
  expect(await run("t list", result)).toMatchObject({ waits, attempts: waits.length + 1 });
});

test("never repeats a command that is not marked safe, and never runs a rejected one", async () => {
  expect((await run("t send", busy)).ran).toEqual(["t send"]);
  expect(mayFollowUp(bundle, { argv: ["t", "send"] })).toEqual({ hint: true, retry: false });
  expect(await run("t wipe")).toMatchObject({ ran: [], result: null });
});

test("advises only on a failure", async () => {
  expect((await run("t send", { failed: true, output: "no crate fcntl" })).hints).toEqual([
    bundle.rules[1].advice,
  ]);
  expect((await run("t send")).hints).toEqual([]);
  expect(hintsFor(bundle, { line: "cd a && t send; t list" }, "fcntl").map((hint) => hint.rule)).toEqual([
    "r1",
  ]);
  expect(hintsFor(bundle, { line: "cat t" }, "fcntl")).toEqual([]);
});
