import { describe, expect, test } from "vitest";
import { ruleBodySchema } from "../runtime/schema.ts";
import { deskContract, evidenceFrom } from "../testing/evidence.ts";
import { checkRules } from "./check.ts";
import { summarizeRule } from "./describe.ts";
import { proposeRules } from "./propose.ts";

const unknown = (flag) => `Error: unknown flag: ${flag}`;
const choice = (flag, value, ...all) =>
  `desk: error: argument ${flag}: invalid choice: '${value}' (choose from ${all.map((one) => `'${one}'`).join(", ")})`;
const badState = (value) => choice("--state", value, "open", "started", "completed");
const noCommand = (word) => choice("action", word, "list", "update", "archive");
const twice = (session) => [session, session];

const propose = (sessions, approved = []) =>
  proposeRules(evidenceFrom("desk", sessions, deskContract), approved);
const recommended = (proposals) =>
  proposals
    .filter(({ assessment }) => assessment.recommended)
    .map(({ rule }) => summarizeRule(rule))
    .sort();

const statusDone = [
  ["desk ticket list --status Done --limit 5", unknown("--status")],
  "desk ticket list --state completed --limit 9",
];

describe("what a fix teaches", () => {
  test("one rule for each needed change, as wide as the contract allows and no wider", () => {
    const proposals = propose([statusDone]);
    expect(recommended(proposals)).toEqual([
      "desk ticket: --state done → completed",
      "desk ticket: --status → --state",
    ]);
    expect(proposals.map(({ assessment }) => assessment.backtest.absorbed)).toEqual([1, 1]);
  });

  test("other spacings, like values and the gaps of a scale", () => {
    const level = (word) => `desk: error: argument --level: invalid int value: '${word}'`;
    const proposals = propose([
      [["desk ticket list --state 'In Work'", badState("In Work")], "desk ticket list --state started"],
      [
        ["desk ticket list --sort opened", choice("--sort", "opened", "openedAt", "closedAt")],
        "desk ticket list --sort openedAt",
      ],
      [["desk ticket list --level high", level("high")], "desk ticket list --level 2"],
      [["desk ticket list --level low", level("low")], "desk ticket list --level 4"],
    ]);
    const values = Object.assign(
      {},
      ...proposals.filter(({ assessment }) => assessment.recommended).map(({ rule }) => rule.values),
    );
    expect(values).toMatchObject({
      "in work": "started",
      in_work: "started",
      closed: "closedAt",
      medium: "3",
    });
    expect(values).not.toHaveProperty("urgent");
  });

  test("templates, less what the retry added for reasons of its own", () => {
    const proposals = propose([
      [["desk ticket start T-1", noCommand("start")], "desk ticket update T-1 --state started --points 3"],
      [["desk ticket list --json", unknown("--json")], "desk ticket list --output json"],
      [
        ["desk ticket list --search 'a b'", unknown("--search")],
        `desk ticket list --where '{"title":{"has":"a b"}}'`,
      ],
    ]);
    expect(recommended(proposals)).toEqual([
      "desk ticket list: --json → --output json",
      `desk ticket list: --search {search} → --where '{"title":{"has":{search}}}'`,
      "desk ticket: start {id} → update {id} --state started",
    ]);
  });

  test("nested keys and types of JSON input, from two sessions and no contract", () => {
    const error = `MCP error -32602: Input validation error: Invalid arguments for tool edit: [{"code":"invalid_type","expected":"array","received":"string","path":["tags"],"message":"Expected array, received string"}]`;
    const session = [
      [{ name: "edit", input: { tags: "bug", files: [{ filePath: "a" }] } }, error],
      { name: "edit", input: { tags: ["bug"], files: [{ path: "a" }] } },
    ];
    // The error names the type, so that part needs no second session.
    expect(recommended(proposeRules(evidenceFrom("server", [session]), []))).toEqual([
      "server edit: tags → array",
    ]);
    expect(recommended(proposeRules(evidenceFrom("server", twice(session)), []))).toEqual([
      "server edit: files.*.filePath → files.*.path",
      "server edit: tags → array",
    ]);
  });

  test("with no fix, a rejection that names the choices", () => {
    const [proposal, ...others] = propose([
      [["desk ticket list --sort level", choice("--sort", "level", "openedAt", "closedAt")]],
    ]);
    expect(others).toEqual([]);
    expect(proposal.rule).toMatchObject({ type: "reject", param: "--sort", values: ["level"] });
    expect(proposal.rule.choices.toSorted()).toEqual(["closedAt", "openedAt"]);
    expect(proposal.assessment).toMatchObject({ recommended: false, backtest: { answered: 1, changed: 0 } });
  });

  test.each(['"$STATE"', "REDACTED_ab12"])("no mapping from %s", (value) => {
    const session = [[`desk ticket list --state ${value}`, badState(value)], "desk ticket list --state open"];
    expect(propose(twice(session)).filter(({ rule }) => rule.type !== "hint")).toEqual([]);
  });
});

describe("a retry that worked with the wrong answer is never recommended", () => {
  const fields = 'Unknown JSON field: "merged"\nAvailable fields:\n  mergedAt\n  state\n  title';
  const method = "error: Missing required option(s): --method";
  test.each([
    ["cargo", "cargo test alpha beta", "error: unexpected argument 'beta' found", "cargo test alpha"],
    ["gh", "gh pr view 1 --json title,merged", fields, "gh pr view 1 --json title"],
    ["gh", "gh pr view 1 --json title,merged", fields, "gh pr view 1 --json title,mergedAt"],
    ["grep", "grep -P 'a+' notes", "grep: invalid option -- P", "grep -E 'a+' notes"],
    ["grep", "grep -oP 'a+' notes", "grep: invalid option -- P", "grep -o 'a+' notes"],
    ["cat", "cat -A notes", "cat: illegal option -- A", "cat -v notes"],
    ["desk", "desk ticket delete T-1", noCommand("delete"), "desk ticket archive T-1"],
    ["desk", "desk ticket delete T-1", noCommand("delete"), "desk ticket update T-1 --state completed"],
    [
      "desk",
      "desk ticket list --sort level",
      choice("--sort", "level", "openedAt", "closedAt"),
      "desk ticket list --sort openedAt",
    ],
    ["desk", "desk ticket list --state all", badState("all"), "desk ticket list --state open"],
    ["desk", "desk ticket archive T-1 --dry-run", unknown("--dry-run"), "desk ticket archive T-1"],
    ["hub", "hub issue-read --number 4", method, "hub issue-read --number 4 --method get"],
    ["vc", "vc diff --stat 104", unknown("--stat"), "vc diff 104"],
  ])("%s: %s", (tool, wrong, error, retry) => {
    const evidence = evidenceFrom(
      tool,
      twice([[wrong, error], retry]),
      tool === "desk" ? deskContract : undefined,
    );
    const proposals = proposeRules(evidence, []);
    expect(evidence.mistakes.length).toBeGreaterThanOrEqual(2);
    expect(proposals).not.toEqual([]);
    expect(recommended(proposals)).toEqual([]);
    for (const { assessment } of proposals) expect(assessment.risks).not.toEqual([]);
  });

  test("a flag that another system's build knows gets a hint, and no refusal", () => {
    const evidence = evidenceFrom(
      "cat",
      twice([["cat -A notes", "cat: illegal option -- A"], "cat -v notes"]),
    );
    expect(proposeRules(evidence, []).map(({ rule }) => rule.type)).toEqual(["hint"]);
  });

  test("fixes that disagree", () => {
    const fixedAs = (value) => [
      ["desk ticket list --state active", badState("active")],
      `desk ticket list --state ${value}`,
    ];
    expect(recommended(propose([fixedAs("open"), fixedAs("open")]))).toHaveLength(1);
    expect(recommended(propose([fixedAs("open"), fixedAs("open"), fixedAs("started")]))).toEqual([]);
  });
});

describe("the list", () => {
  const sessions = [
    statusDone,
    [["desk ticket update T-2 --state Done", badState("Done")], "desk ticket update T-2 --state completed"],
    [["desk ticket ls", noCommand("ls")], "desk ticket list"],
    [["desk ticket list --state stuck", badState("stuck")]],
  ];
  const asRules = (proposals) => proposals.map(({ key, rule }) => ({ ...rule, id: key, revision: 1 }));

  test("does not depend on the order of the evidence", () => {
    const evidence = evidenceFrom("desk", sessions, deskContract);
    const reversed = {
      ...evidence,
      mistakes: evidence.mistakes.toReversed(),
      working: evidence.working.toReversed(),
    };
    expect(proposeRules(reversed, [])).toEqual(proposeRules(evidence, []));
  });

  test("keeps an idea's key as evidence widens its scope", () => {
    const [narrow] = proposeRules(evidenceFrom("desk", [sessions[1]]), []);
    const wide = propose(sessions).find(({ key }) => key === narrow.key);
    expect([narrow.rule.command, wide.rule.command]).toEqual(["ticket update", "ticket"]);
  });

  test("holds valid rules that stand together, and is empty once they are approved", () => {
    const proposals = propose(sessions);
    expect(proposals).toHaveLength(4);
    for (const { rule } of proposals) expect(ruleBodySchema.safeParse(rule).success).toBe(true);
    expect(checkRules(asRules(proposals), () => deskContract)).toEqual([]);
    expect(propose(sessions, asRules(proposals))).toEqual([]);
  });
});

test("a strict tool's mistakes still get proposals", () => {
  const strict = { id: "s", revision: 1, type: "reject", tool: "desk", command: "ticket", strict: true };
  expect(recommended(propose([statusDone], [strict]))).toEqual(recommended(propose([statusDone])));
});

test.each([
  [4, 4],
  [5, 1],
])("with no contract, one fix under %i top-level commands gives %i rules", (groups, rules) => {
  const sessions = ["ant", "bee", "cat", "dog", "eel"]
    .slice(0, groups)
    .map((noun) => [
      [`desk ${noun} list --owner-id 7`, unknown("--owner-id")],
      `desk ${noun} list --owner 7`,
    ]);
  expect(proposeRules(evidenceFrom("desk", sessions), [])).toHaveLength(rules);
});
