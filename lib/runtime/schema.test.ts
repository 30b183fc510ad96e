import { expect, test } from "vitest";
import { bundleFor } from "../testing/bundles.ts";
import { enforcers } from "./enforcement.ts";
import { bundleJsonSchema, bundleSchema, describeIssues, readBundle, ruleBodySchema } from "./schema.ts";

test("the published JSON Schema is the runtime's own (update it with vitest -u)", async () => {
  await expect(`${JSON.stringify(bundleJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
    "../../public/bundle.schema.json",
  );
});

test.each([
  [{ type: "alias", of: "param", from: "--a" }, "to is required"],
  [{ type: "ignore", param: "--a", regex: true }, 'it has no field called "regex"'],
  [{ type: "teleport" }, "type must be one of alias, normalize"],
  [{ type: "retry", contains: "x", attempts: 99 }, "attempts must be at most 10"],
  [{ type: "normalize", param: "a", values: { x: 1, X: 2 } }, 'values maps "X" twice'],
  [{ type: "reshape", from: "a {x}", to: "b {y}" }, "to uses {y}, which from does not have"],
  [{ type: "coerce", param: "a", to: "string", unit: "hours" }, "unit needs a number"],
  [{ type: "alias", of: "param", from: "a", to: "b", fromUnit: "days" }, "fromUnit needs a unit"],
  [{ type: "reshape", from: "a --b", to: "--b a", beforeCommand: true }, "may hold only flags"],
  [{ type: "reshape", from: { input: {}, rest: "{all}" }, to: { input: {} } }, "to must use {all} once"],
  [{ type: "reshape", from: "a 'b", to: "b" }, "from has a quote that is never closed"],
])("%j is explained", (rule, message) => {
  expect(describeIssues(ruleBodySchema.safeParse({ tool: "t", ...rule }).error)).toContain(message);
});

test.each([
  ["{", "not valid JSON"],
  ["[]", "not a Sancho bundle"],
  ['{"format":2}', "upgrade Sancho"],
  ['{"format":1,"catalog":"c","release":1,"tools":[]}', "rules is required"],
])("the bundle %s is refused", (text, message) => {
  expect(() => readBundle(text)).toThrow(message);
});

test("the strict schema takes a whole bundle or none of it", () => {
  expect(bundleSchema.safeParse(bundleFor([{ type: "ignore", param: "--a" }])).success).toBe(true);
  expect(describeIssues(bundleSchema.safeParse(bundleFor([{ type: "ignore" }])).error)).toBe(
    "rules.0.param is required",
  );
});

test("a rule that is not understood is skipped and reported", () => {
  const bundle = readBundle(
    bundleFor([
      { type: "teleport" },
      { type: "ignore", param: "--a" },
      { type: "ignore", param: "--b", unless: 1 },
    ]),
  );
  expect(bundle.rules.map((rule) => rule.id)).toEqual(["r1"]);
  expect(bundle.skipped.map((rule) => rule.id)).toEqual(["r0", "r2"]);
});

test.each([
  [{ type: "quote", param: "#1" }, "argv", ["hook"]],
  [{ type: "retry", contains: "503" }, "argv", ["wrapper"]],
  [{ type: "coerce", param: "a", to: "array" }, "json", ["library", "proxy", "hook"]],
  [{ type: "ignore", param: "a" }, "http", ["library", "wrapper", "proxy", "hook"]],
])("%j on a tool of form %s is enforced by %j", (rule, form, adapters) => {
  expect(enforcers({ tool: "t", ...rule }, form)).toEqual(adapters);
});
