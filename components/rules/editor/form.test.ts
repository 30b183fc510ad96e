import { expect, test } from "vitest";
import type { RuleBody } from "@/lib/runtime/rule.ts";
import { RULE_TYPES } from "../words.ts";
import { reviewToReturnTo } from "./back.ts";
import { BLANK_FORM, readForm, toForm } from "./form.ts";
import { seedForm } from "./seed.ts";
import { toValue } from "./value.ts";

const tool = "tracker";
const RULES: RuleBody[] = [
  { type: "alias", tool, command: "issue list", of: "param", from: "--status", to: "--state", silent: true },
  {
    type: "normalize",
    tool,
    param: "--filter",
    path: "a.b",
    values: { urgent: 1, one: "1", no: false, none: null },
    list: true,
  },
  { type: "coerce", tool, param: "labels", to: "array", separator: " ", when: { os: ["linux", "darwin"] } },
  { type: "ignore", tool, param: "--color", takesValue: true, observe: true },
  { type: "default", tool, param: "filter", value: { tags: ["", "a", 2], deep: { on: true } } },
  { type: "reshape", tool, from: "start {id}", to: "update {id} --state started" },
  {
    type: "reshape",
    tool,
    from: { name: "close", input: { id: "{n}" } },
    to: { input: { ids: ["{n}"], "a.b": {} } },
  },
  { type: "alias", tool, of: "command", from: "show", also: ["get", "issue get"], to: "view" },
  {
    type: "reshape",
    tool,
    from: { name: "a", input: {} },
    also: [{ name: "b", input: { n: 1 } }],
    to: { name: "c", input: {} },
  },
  { type: "alias", tool, of: "param", from: "--hours", to: "--minutes", unit: "minutes", fromUnit: "hours" },
  { type: "coerce", tool, param: "due", to: "string", unit: "epoch-seconds" },
  { type: "coerce", tool, param: "owner", to: "object", key: "name" },
  { type: "reshape", tool, from: { input: {}, rest: "{all}" }, to: { input: { params: "{all}" } } },
  { type: "reshape", tool, from: { input: { params: "{all}" } }, to: { input: {}, rest: "{all}" } },
  { type: "reshape", tool, from: "--team {team}", to: "--team {team}", beforeCommand: true },
  { type: "forgive", tool },
  { type: "forgive", tool, mend: ["spelling", "places"] },
  { type: "trim", tool, command: "list", paths: ["items.*.url", "next"] },
  { type: "quote", tool, param: "#1", characters: "?&" },
  { type: "reject", tool, param: "--sort", values: ["a,b"], message: "Filter instead.", choices: ["x", "y"] },
  { type: "hint", tool, contains: " not found", advice: "List them first." },
  { type: "retry", tool, contains: "429", attempts: 5, delayMs: 0 },
];

test.each(RULES)("a $type rule comes out of the form as it went in", (rule) => {
  expect(readForm(toForm(rule))).toEqual({ rule, errors: {} });
});

test("those cases cover every type", () => {
  expect(new Set(RULES.map(({ type }) => type))).toEqual(new Set(RULE_TYPES));
});

test("each error is on the field that shows it", () => {
  expect(readForm(BLANK_FORM).errors).toEqual({
    tool: "This is required.",
    from: "This is required.",
    to: "This is required.",
  });
  const template = {
    ...BLANK_FORM,
    tool,
    type: "reshape" as const,
    jsonTemplates: true,
    toInput: toValue({ id: "{n}" }),
  };
  expect(readForm(template).errors.toInput).toContain("{n}");
  const value = { ...toValue(1), text: "one" };
  expect(readForm({ ...BLANK_FORM, tool, type: "default", param: "n", value })).toEqual({
    rule: null,
    errors: { value: '"one" is not a number.' },
  });
});

test("a pattern with a fix fills in a whole rule", () => {
  const pattern = { tool, form: "argv", command: "issue", param: "", token: "show", replacement: "view" };
  expect(readForm(seedForm({ ...pattern, kind: "unknown_command" })).rule).toEqual({
    type: "alias",
    tool,
    of: "command",
    from: "issue show",
    to: "issue view",
  });
  const value = {
    ...pattern,
    form: "json",
    kind: "invalid_value" as const,
    param: "priority",
    token: "urgent",
    replacement: "1",
  };
  expect(readForm(seedForm(value)).rule).toMatchObject({
    type: "normalize",
    param: "priority",
    values: { urgent: 1 },
  });
});

test("saving returns only to a review list", () => {
  expect(reviewToReturnTo({ back: "/triage?selected=p_1" })).toBe("/triage?selected=p_1");
  expect(reviewToReturnTo({ back: "//example.invalid/triage" })).toBeNull();
});
