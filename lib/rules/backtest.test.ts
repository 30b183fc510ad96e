import { describe, expect, test } from "vitest";
import { deskContract, evidenceFrom } from "../testing/evidence.ts";
import { assessRule } from "./assess.ts";
import { contractBacktest } from "./contract-backtest.ts";

test("a refusal answers the mistake that its rule names, whatever its message says", () => {
  const error = "desk: error: argument --level: invalid int value: 'high'";
  const evidence = evidenceFrom(
    "desk",
    [[["desk ticket list --level high --sort level", error]]],
    deskContract,
  );
  const rule = {
    type: "reject",
    tool: "desk",
    param: "--sort",
    values: ["level"],
    message: "Filter instead.",
  };
  expect(evidence.mistakes).toHaveLength(2);
  expect(assessRule(rule, evidence, []).backtest).toMatchObject({ mistakes: 1, answered: 1 });
});

test.each([
  ["log", "kit --no-pager log"],
  ["job list", "kit --quiet job list"],
  ["ec2 run x509 v22", "kit ec2 run x509 v22"],
])("a working call of %s is counted: %s", (command, line) => {
  const evidence = evidenceFrom("kit", [[line, `kit other ${command}`]]);
  const rule = { type: "ignore", tool: "kit", command, param: "--x" };
  expect(assessRule(rule, evidence, []).backtest.working).toBe(1);
});

describe("a draft contract", () => {
  const label = { name: "--label", values: ["bug"] };
  const draft = { form: "argv", commands: [{ path: "ticket list", complete: true, params: [label] }] };
  const tried = (line, contract = draft) => contractBacktest(contract, evidenceFrom("desk", [[line]]));

  test.each([
    ["desk ticket list --label bug", []],
    ["desk ticket close 7", ["close is not a command."]],
    ["desk job list", ["job is not a command."]],
    ["desk ticket", ["ticket needs a subcommand."]],
    ["desk --version", []],
  ])("says of %s: %j", (line, messages) => {
    const { working, violations } = tried(line);
    expect(violations.map(({ message }) => message)).toEqual(messages);
    expect(working).toEqual({ calls: 1, valid: 1 - messages.length });
  });

  test("has no command until one is written", () => {
    expect(tried("desk ticket list", { form: "argv", commands: [{ path: "" }] }).working.valid).toBe(0);
  });

  test("counts a call once, however often it holds a fault", () => {
    expect(tried("desk ticket list --tag a --tag b").violations).toMatchObject([{ count: 1 }]);
  });
});
