import { expect, test } from "vitest";
import { deskContract, evidenceFrom } from "../testing/evidence.ts";
import { appraise } from "./assess.ts";
import { creditsOf } from "./judge/credit.ts";
import { proposeRules } from "./propose.ts";

const scope = { tool: "desk", command: "ticket list" };
const alias = { type: "alias", ...scope, of: "param", from: "--status", to: "--state" };
const mapping = { type: "normalize", ...scope, param: "--state", values: { done: "completed" } };
const numbered = (rules) => rules.map((rule, at) => ({ ...rule, id: `r${at}`, revision: 1 }));
const session = [
  ["desk ticket list --status Done", "desk: error: unrecognized arguments: --status Done"],
  "desk ticket list --state completed",
];
const evidence = evidenceFrom("desk", [session, session], deskContract);
const credit = (rule, others, isApproved = true) =>
  creditsOf(appraise(rule, evidence, numbered(others), isApproved).results, isApproved)[0]?.mistakes;

test("of two rules that need each other, neither earns more than half of the mistakes alone", () => {
  expect([credit(alias, [], false), credit(mapping, [], false)]).toEqual([1, 1]);
  expect([credit(alias, []), credit(mapping, [])]).toEqual([1, 0]);
  expect([credit(alias, [mapping]), credit(mapping, [alias])]).toEqual([2, 1]);
});

test.each([
  [alias, "normalize"],
  [mapping, "alias"],
])("with one of them approved, the other is still recommended", (approved, type) => {
  expect(proposeRules(evidence, numbered([approved]))).toMatchObject([
    { rule: { type }, assessment: { recommended: true } },
  ]);
});

test.each([[[]], [[alias]], [[alias, mapping]]])("a default has no part in other mistakes", (approved) => {
  const rule = { type: "default", ...scope, param: "--limit", value: 50 };
  const { backtest } = appraise(rule, evidence, numbered(approved));
  expect(backtest).toMatchObject({ mistakes: 0, absorbed: 0, patterns: [] });
});

test("two mappings in one list keep their credit", () => {
  const error =
    "desk: error: argument --state: invalid choice: 'Done,Todo' (choose from 'open', 'completed')";
  const listed = evidenceFrom("desk", [[["desk ticket list --state Done,Todo", error]]]);
  const other = { ...mapping, list: true, values: { todo: "open" } };
  const { results } = appraise({ ...mapping, list: true }, listed, numbered([other]), true);
  expect(creditsOf(results, true)).toMatchObject([{ mistakes: 1 }]);
});

test("a number refused for its type is absorbed as text", () => {
  const error = `MCP error -32602: Input validation error: Invalid arguments for tool get_note: [{"code":"invalid_type","expected":"string","received":"number","path":["noteId"],"message":"Expected string, received number"}]`;
  const steps = [
    [{ name: "get_note", input: { noteId: 105 } }, error],
    { name: "get_note", input: { noteId: "105" } },
  ];
  expect(proposeRules(evidenceFrom("server", [steps, steps]), [])).toMatchObject([
    { rule: { type: "coerce", to: "string" }, assessment: { recommended: true, backtest: { absorbed: 2 } } },
  ]);
});
