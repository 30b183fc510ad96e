import { expect, test } from "vitest";
import { readForm, toForm } from "./form.ts";
import { slipsOf } from "./slips.ts";

const alias = { type: "alias", of: "param", from: "--a", to: "--b" };
const mapping = (values) => ({ type: "normalize", param: "--p", values });

test.each([
  [alias, true, []],
  [{ ...alias, from: "a", to: "b" }, true, ["from", "to"]],
  [{ ...alias, from: "a", to: "b" }, false, []],
  [{ ...alias, from: "a" }, false, ["from"]],
  [{ ...alias, also: ["--c", "d"] }, true, ["also"]],
  [{ ...alias, of: "command", from: "a", to: "b" }, true, []],
  [{ type: "ignore", param: "quiet" }, true, ["param"]],
  [{ type: "quote", param: "#1" }, true, []],
  [mapping({ urgent: 0, off: false, none: null }), true, []],
  [mapping({ urgent: " " }), true, ["mappings"]],
  [mapping({ "": "high" }), true, ["mappings"]],
  [mapping({}), true, ["mappings"]],
])("%j, where a command line is %s, slips in %j", (rule, argv, fields) => {
  const form = toForm({ tool: "desk", ...rule });
  expect(Object.keys(slipsOf(form, readForm(form).rule, argv, []))).toEqual(fields);
});
