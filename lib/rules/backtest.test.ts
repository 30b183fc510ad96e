import { describe, expect, test } from "vitest";
import { assessRule, deskContract, evidenceFrom } from "../testing/evidence.ts";
import { checkRules } from "./check.ts";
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

test("a new rule is not credited with what approved rules absorb already", () => {
  const session = [["desk ticket list --status open", "error: unknown option '--status'"]];
  const evidence = evidenceFrom("desk", [session, session], deskContract);
  const alias = {
    type: "alias",
    tool: "desk",
    command: "ticket",
    of: "param",
    from: "--status",
    to: "--state",
  };
  const narrower = { ...alias, command: "ticket list" };
  const absorbed = (rule, approved) => assessRule(rule, evidence, approved).backtest.absorbed;
  const approved = { ...alias, id: "r", revision: 1 };
  expect([absorbed(narrower, []), absorbed(narrower, [approved]), absorbed(alias, [approved])]).toEqual([
    2, 0, 0,
  ]);
  expect(absorbed(narrower, [{ ...approved, when: { os: ["darwin"] } }])).toBe(2);
});

describe("a rule that can never act", () => {
  const positionals = [
    { name: "NAME", position: 0 },
    { name: "ARGS", position: 1, repeats: true },
  ];
  const contract = (params) => ({ form: "argv", commands: [{ path: "test", params }] });
  const scope = { id: "r", revision: 1, tool: "cargo", command: "test" };
  const rule = { ...scope, type: "reshape", from: "{a} {b...}", to: "-- {a} {b...}" };
  const kinds = (tried, known, standing) =>
    checkRules([tried], () => known, standing).map(({ kind }) => kind);

  test("is refused, and once approved is only stale", () => {
    expect(kinds(rule, contract(positionals))).toEqual(["invalid"]);
    expect(kinds(rule, contract(positionals), new Set(["r"]))).toEqual(["stale"]);
    expect(kinds({ ...scope, type: "quote", characters: "?" }, { ...contract([]), form: "json" })).toEqual([
      "invalid",
    ]);
  });

  test("is accepted once the contract lets it act", () => {
    expect(kinds(rule, contract(positionals.slice(0, 1)))).toEqual([]);
    expect(kinds(rule, undefined)).toEqual([]);
  });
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
