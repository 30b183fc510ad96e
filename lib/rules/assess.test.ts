import { expect, test } from "vitest";
import { assessRule, deskContract, evidenceFrom } from "../testing/evidence.ts";
import { backtest } from "./backtest.ts";
import { describeRule } from "./describe.ts";

const scope = { tool: "desk", command: "ticket" };
const alias = { type: "alias", ...scope, of: "param", from: "--status", to: "--state" };
const mapping = { type: "normalize", ...scope, param: "--state", values: { done: "completed" } };
const numbered = (...rules) => rules.map((rule, at) => ({ ...rule, id: `r${at}`, revision: 1 }));
const evidence = evidenceFrom(
  "desk",
  [
    [
      ["desk ticket list --status Done", "Error: unknown flag: --status"],
      "desk ticket list --state completed",
    ],
    ["desk ticket list --state=completed", "desk ticket update T-1 --state open", "desk job list --status x"],
  ],
  deskContract,
);

test("a mistake that needs two rules is absorbed only by both", () => {
  expect(backtest(numbered(alias), evidence)).toMatchObject({ mistakes: 1, absorbed: 0, left: 1 });
  const both = backtest(numbered(alias, mapping), evidence);
  expect(both).toMatchObject({ absorbed: 1, working: 3, changed: 0, retriesSaved: 1 });
  expect(both.examples.absorbed[0].after).toBe("desk ticket list --state completed");
});

test("working calls that a rule would refuse are counted, whatever its `when`", () => {
  const rule = {
    type: "reject",
    ...scope,
    when: { os: ["plan9"] },
    param: "--state",
    values: ["Completed"],
    message: "No.",
  };
  const { backtest: result, risks } = assessRule(rule, evidence, []);
  expect(result.changed).toBe(2);
  expect(risks[0]).toBe("It would change 2 working calls.");
});

test("a hand-written rule is held to the fixes, mapping by mapping", () => {
  expect(assessRule(mapping, evidence, []).recommended).toBe(true);
  const wider = assessRule({ ...mapping, values: { done: "completed", new: "open" } }, evidence, []);
  expect(wider.risks).toEqual(["new → open: No fix shows that callers mean this."]);
  const wrong = assessRule({ ...mapping, values: { done: "open" } }, evidence, []);
  expect(wrong.backtest.examples.contradicted).toMatchObject([{ after: "desk ticket list --state open" }]);
});

test("what a template throws away is named", () => {
  const rule = { type: "reshape", ...scope, from: "list --status {state}", to: "list" };
  expect(assessRule(rule, evidence, [])).toMatchObject({ recommended: false, discards: ["{state}"] });
});

test("a rule reads as one sentence, with the spacings of a word as one mapping", () => {
  const rule = {
    ...mapping,
    when: { os: ["linux"] },
    values: { "in-work": "started", "in work": "started" },
  };
  expect(describeRule(rule)).toBe("For desk ticket on linux, read in work as started for --state.");
});

test("mending a key does not absorb a mistake in one whose name it begins with", () => {
  const call = { name: "close", input: { state: "x", state_reason: "Done" } };
  const seen = evidenceFrom("server", [[[call, "Unrecognized key: 'state'"]]]);
  const rule = { type: "normalize", tool: "server", param: "state_reason", values: { done: "completed" } };
  expect(seen.mistakes).toMatchObject([{ token: "state" }]);
  expect(backtest(numbered(rule), seen)).toMatchObject({ absorbed: 0, left: 1 });
});
