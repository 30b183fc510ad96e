import { expect, test } from "vitest";
import { readContent } from "../testing/read-logs.ts";
import { readOwnCalls } from "./own-calls.ts";

const use = (...ids) => ({
  role: "assistant",
  content: ids.map((id) => ({ type: "tool_use", id, name: "a", input: {} })),
});
const answer = (id) => ({ role: "user", content: [{ type: "tool_result", tool_use_id: id }] });
const reasons = async (content) => (await readContent(content)).skipped.map(({ reason }) => reason);

test("many calls with no result are reported, but not a last reply that is still running", async () => {
  const prose = { role: "user", content: "It failed." };
  expect((await readContent([use("a"), prose, use("b"), prose])).skipped).toMatchObject([
    { line: null, warning: true, reason: expect.stringContaining("2 of its 2 calls") },
  ]);
  expect(await reasons([use("a"), answer("a"), use("b", "c", "d")])).toEqual([]);
});

test("calls in a shape that the reader does not know are reported, but not repeats of known ones", async () => {
  const strange = { role: "assistant", invocations: [{ id: "z", tool: "a", args: {} }] };
  expect(await reasons([{ messages: [use("a"), answer("a"), strange] }])).toEqual([
    expect.stringContaining("1 record that looks like a call"),
  ]);
  const header = { type: "session_meta", payload: { id: "s" } };
  const event = (call_id) => ({ type: "event_msg", payload: { type: "new", call_id, name: "a", input: {} } });
  const call = { type: "response_item", payload: { type: "function_call", call_id: "c", name: "a" } };
  expect(await reasons([header, event("c"), call, event("c")])).toEqual([]);
  expect(await reasons([header, event("x"), event("y")])).toEqual([expect.stringContaining("2 records")]);
});

test("own format: an outcome or a number that reads two ways is refused by name", async () => {
  const read = (fields) => readOwnCalls([{ command: "ls", output: "no", ...fields }]);
  for (const cell of [{ exitCode: "n/a" }, { isError: "-" }, { status: 500 }, { exitCode: "1.000" }]) {
    const reason = expect.stringContaining(`"${Object.keys(cell)}"`);
    expect(read(cell)).toMatchObject({ calls: [], skipped: [{ reason }] });
  }
  expect(read({ exitCode: "n/a", isError: true }).calls).toMatchObject([{ status: "failed" }]);
  expect(read({ exitCode: "n/a", output: null }).calls).toMatchObject([{ status: "unknown" }]);
  expect(read({ status: "Error" }).calls).toMatchObject([{ status: "failed" }]);
  const rows = ["1.200", "1,200", "1200,4", "1,200.0", "0.900"].map((cell) => `ls ${cell};0;${cell}\n`);
  const { calls, skipped } = await readContent(`command;exitCode;durationMs\n${rows.join("")}`);
  expect(calls.map((call) => call.durationMs)).toEqual([null, null, 1200, 1200, 1]);
  expect(skipped).toMatchObject([
    { line: 2, reason: expect.stringContaining('"durationMs" is 1.200') },
    { line: 3 },
  ]);
});
