import { expect, test } from "vitest";
import { diagnoseSession } from "../diagnose/session.ts";
import { callOf } from "../testing/evidence.ts";
import { workingInvocations } from "./working.ts";

test.each([
  ["one && two", "done", ["one", "two"]],
  ["one || two", "done", ["one"]],
  ["one 2>&1 | head", "done", ["one", "head"]],
  ["one 2>&1 | grep x", "done", ["grep"]],
  ["one 2>/dev/null; two", "done", ["two"]],
  ["one; two", "fatal: something broke", ["two"]],
  ["if one; then two; fi", "done", []],
  ["one --x 2>&1 | head", "Error: unknown flag: --x", []],
  ["one --help", "done", []],
  ["one --x", "assumed --y [release 1, decision abcdef]", []],
])("%s, printing %j", (line, output, expected) => {
  const call = callOf(line, "s", 0, { output });
  const [diagnosis] = diagnoseSession([call]);
  expect(workingInvocations(call, diagnosis).map(({ tool }) => tool)).toEqual(expected);
});
