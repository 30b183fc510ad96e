import { expect, test } from "vitest";
import { diagnoseSession } from "../diagnose/session.ts";
import { agentsMarkdown } from "./agents-md.ts";

/** The first mistake of some calls, each a line or `[name, input]`, with its error if it failed. */
function mistakeIn(...steps) {
  const calls = steps.map(([sent, output = ""], position) => ({
    ...{ key: `c${position}`, session: "s", agent: null, position, batch: null, time: null, harness: "h" },
    ...(typeof sent === "string"
      ? { server: null, name: "Bash", commands: [sent], input: null }
      : { server: "hub", name: sent[0], commands: [], input: sent[1] }),
    ...{ status: output ? "failed" : "ok", exitCode: output ? 2 : 0, output, outputSize: output.length },
  }));
  return diagnoseSession(calls)[0].mistakes[0];
}

const linesOf = (patterns, rules = []) =>
  agentsMarkdown({ patterns, rules })
    .text.split("\n")
    .filter((line) => line.startsWith("- "));

const STATUS = [["desk list --status open", "Error: unknown flag: --status"], ["desk list --state open"]];
const badState = (value) =>
  `desk list: error: argument --state: invalid choice: '${value}' (choose from 'started', 'completed')`;

test.each([
  ["`desk list`: use `--state`, not `--status`.", STATUS],
  [
    "`desk diff`: `--stat` was refused; a retry with `--name-only` worked.",
    [["desk diff 7 --stat", "Error: unknown flag: --stat"], ["desk diff 7 --name-only"]],
  ],
  [
    "`desk list`: use `--state completed`, not `--state done`.",
    [["desk list --state done", badState("done")], ["desk list --state completed"]],
  ],
  [
    "`desk list`: `--state` takes only some values. Valid: `started`, `completed`.",
    [["desk list --state 'what Ana asked for on May 3'", badState("what Ana asked for on May 3")]],
  ],
  [
    "`hub issue_read`: `method` is required.",
    [[["issue_read", { id: 1 }], "missing required parameter: method"]],
  ],
  [
    "`hub list_issues`: `labels` takes a list.",
    [
      [["list_issues", { labels: "private matter" }], "data/labels must be array"],
      [["list_issues", { labels: ["private matter"] }]],
    ],
  ],
  [
    "`python`: it was not found; a retry with `python3` worked.",
    [["python -c 'print(1)'", "bash: python: command not found"], ["python3 -c 'print(1)'"]],
  ],
  [
    "`gh api`: Put an argument that holds ? in single quotes.",
    [["gh api repos/a/b?ref=secret-branch", "zsh:1: no matches found: repos/a/b?ref=secret-branch"]],
  ],
  [
    "`desk list`: `--state canceled` is refused. Valid: `started`, `completed`.",
    [["desk list --state canceled", badState("canceled")], ["desk list --state completed"]],
  ],
  [null, [["go build ./...", "bash: go: command not found"]]],
  [null, [["desk list --mine", "Error: unknown flag: --mine"]]],
  [null, [["desk view 1 'a private note'", "desk: error: unrecognized arguments: a private note"]]],
])("AGENTS.md says %s", (line, steps) => {
  const example = mistakeIn(...steps);
  expect(linesOf([{ example, cost: 1 }])).toEqual(line ? [`- ${line}`] : []);
});

test("AGENTS.md lists the costliest first, and an answered pattern once", () => {
  const rules = [{ id: "r", type: "reject", tool: "desk", param: "--state", values: ["x"], message: "Ask." }];
  const patterns = [
    { example: mistakeIn(["desk list --state x", badState("x")]), cost: 5, rules: ["r"] },
    { example: mistakeIn(...STATUS), cost: 9 },
  ];
  expect(linesOf(patterns, rules)).toEqual([
    "- `desk list`: use `--state`, not `--status`.",
    "- `desk`: do not use `--state x`. Ask.",
  ]);
});

test("an AGENTS.md section says when it leaves lines out", () => {
  const rules = ["a", "b", "c"].map((tool) => ({
    type: "hint",
    tool,
    contains: "refused",
    advice: "Ask for help first.",
  }));
  expect(agentsMarkdown({ patterns: [], rules, limit: 3 }).notes).toEqual([]);
  expect(agentsMarkdown({ patterns: [], rules, limit: 2 }).notes).toEqual([
    expect.stringContaining("2 costliest of 3"),
  ]);
});
