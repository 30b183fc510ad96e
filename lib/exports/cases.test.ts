import { expect, test } from "vitest";
import { regressionCases, verifyCases } from "./cases.ts";

const alias = (to) => ({ id: "a", revision: 1, type: "alias", of: "param", tool: "t", from: "--status", to });
const bundle = (...rules) => ({ format: 1, catalog: "c", release: 1, tools: [{ name: "t" }], rules });
const mistake = (...args) => ({
  pattern: "p",
  kind: "unknown_flag",
  line: null,
  invocation: { tool: "t", argv: ["./bin/t", ...args], expanding: [] },
});

test("cases hold each answered mistake once, and fail when a decision changes", () => {
  const mistakes = [
    mistake("--status", "x"),
    mistake("--status", "x"),
    mistake("--status", "REDACTED_1"),
    mistake("--y"),
  ];
  const { text } = regressionCases(mistakes, bundle(alias("--state")));
  expect(verifyCases(bundle(alias("--state")), text)).toEqual({ passed: 1, failures: [] });
  expect(verifyCases(bundle(), text).failures[0].message).toBe(
    "t --status x: expected rewrite to t --state x, but got pass.",
  );
  expect(verifyCases(bundle(alias("--stage")), text).passed).toBe(0);
});

test("a file that holds no cases is refused", () => {
  expect(() => verifyCases(bundle(), "{")).toThrow("not valid JSON");
  expect(() => verifyCases(bundle(), '{"format":2,"cases":[]}')).toThrow("format 1");
});
