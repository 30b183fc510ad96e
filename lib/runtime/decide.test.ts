import { expect, test } from "vitest";
import { bundleFor, conformance } from "../testing/bundles.ts";
import { decide, noteLine } from "./decide.ts";
import { findDecisionTag } from "./record.ts";

const { bundles } = conformance;
const argv = (line) => ({ argv: line.split(" ") });

test("the note is one line that says what was assumed, less the silent rules", () => {
  const decision = decide(bundles.rules, argv("tracker issue list --status Done --color never --no-pager"));
  const line = noteLine(decision, "abc123");
  expect(line).toBe(
    "sancho: assumed --status → --state; dropped --no-pager; --state Done → completed [release 1, decision abc123]",
  );
  expect(findDecisionTag(line)).toEqual({ release: 1, decision: "abc123" });
  expect(noteLine(decide(bundles.rules, argv("tracker issue list --color never")), "abc123")).toBeNull();
});

test.each([
  [
    "rules",
    "tracker issue list --sort priority",
    "Issues cannot be sorted by priority. Valid choices: createdAt, updatedAt.",
  ],
  [
    "strict",
    "tracker issue list --sort updated",
    "--sort cannot be updated. See --help. Valid choices: createdAt, updatedAt. Try: tracker issue list --sort updatedAt",
  ],
  [
    "strict",
    "tracker issue lsit",
    "lsit is not a command. See --help. Valid choices: list, view, update. Try: tracker issue list",
  ],
  [
    "contract",
    "tracker issue list --status backlog --state started",
    "--status → --state sets --state to backlog, but it is also given as started. If you mean both, run: tracker issue list --state backlog --state started",
  ],
])("a rejection says what to do: %s, %s", (bundle, line, message) => {
  expect(decide(bundles[bundle], argv(line))).toMatchObject({ outcome: "reject", message, ...argv(line) });
});

test("a rejection lists only the nearest few of many choices", () => {
  const choices = [...Array.from({ length: 40 }, (_, n) => `field${n}`), "mergedAt"];
  const bundle = bundleFor([
    { type: "reject", param: "--json", values: ["merged"], message: "No such field", choices },
  ]);
  expect(decide(bundle, argv("t --json id,merged")).message).toMatch(
    /^No such field\. Valid choices: mergedAt(, \w+){5} and 35 more\. Try: t --json id,mergedAt$/,
  );
});

test("a rule in observe mode is recorded beside those that are applied", () => {
  const decision = decide(bundles.rules, argv("tracker issue list --owner ana --no-pager"));
  expect(decision).toMatchObject({
    ...argv("tracker issue list --owner ana"),
    notes: ["dropped --no-pager"],
  });
  expect(decision.steps.filter((step) => step.observed)).toEqual([
    { layer: "parse", rule: "watched", note: "--owner → --assignee", observed: true },
  ]);
  const watched = bundleFor([{ type: "reject", message: "No.", observe: true }]);
  expect(decide(watched, argv("t"))).toMatchObject({
    outcome: "pass",
    message: null,
    steps: [{ observed: true }],
  });
});

test.each([
  [{ type: "reject", param: "-r", values: ["n"], message: "-r replaces." }, "t -rn foo", "reject"],
  [{ type: "ignore", param: "-v" }, "t -verbose", "pass"],
  [{ type: "ignore", param: "--color", takesValue: true }, "t --color --all", "pass"],
  [{ type: "reshape", from: "--find {q}", to: "--where title:{q}" }, "t --find --all", "pass"],
  [{ type: "reshape", from: "{a}", to: "{a}{a}" }, "t x", "pass"],
  [{ type: "ignore", param: "--x" }, "constructor --x", "pass"],
  [{ type: "normalize", param: "--x", values: { a: "b" } }, "t --x constructor", "pass"],
  [{ type: "default", param: "--x", value: 1 }, "t --help", "pass"],
])("%j on %s: %s", (rule, line, outcome) => {
  expect(decide(bundleFor([rule]), argv(line)).outcome).toBe(outcome);
});

test.each([
  [{ type: "alias", of: "param", from: "--name", to: "-n" }, "t --name=-x", "t -n-x"],
  [{ type: "normalize", command: "set", param: "#2", values: { on: true } }, "t set on ON", "t set on true"],
  [{ type: "default", command: "log", param: "#1", value: "HEAD" }, "t log", "t log HEAD"],
  [{ type: "default", param: "--yes", value: true }, "t rm -- a", "t rm --yes -- a"],
  [{ type: "coerce", param: "--ids", to: "array", separator: "," }, "t --ids a,b", 't --ids ["a","b"]'],
  [
    { type: "reshape", from: "--max {n:number}", to: `--where '{"n":{n:number},"s":"<{n}>"}'` },
    "t --max 5",
    't --where {"n":5,"s":"<5>"}',
  ],
  [
    { type: "reshape", from: "test {a} {b}", to: "test -- {a} {b}" },
    "t test x y --lib",
    "t test --lib -- x y",
  ],
  [{ type: "reshape", from: "--me", to: "--path /{{owner}}" }, "t --me", "t --path /{owner}"],
  [
    { type: "alias", tool: "timeout", of: "tool", from: "timeout", to: "gtimeout" },
    "timeout 5 ls",
    "gtimeout 5 ls",
  ],
])("%j rewrites %s", (rule, line, expected) => {
  expect(decide(bundleFor([rule]), argv(line)).argv.join(" ")).toBe(expected);
});

test("a template moves expansions past a word that the contract does not allow", () => {
  const params = [
    { name: "id", position: 0 },
    { name: "type", position: 1, values: ["blocks"] },
    { name: "other", position: 2 },
  ];
  const rule = { type: "reshape", from: "{a} blocked-by {b}", to: "{b} blocks {a}" };
  const bundle = bundleFor([rule], { form: "argv", commands: [{ path: "", params }] });
  expect(decide(bundle, { line: 't "$a" blocked-by $b' }).line).toBe('t $b blocks "$a"');
});

test("rules scoped to a route serve its requests", () => {
  const bundle = bundleFor([
    { type: "alias", command: "GET /pages/{id}", of: "param", from: "limit", to: "size" },
  ]);
  expect(decide(bundle, { tool: "t/GET /pages/7", input: { limit: "2" } }).input).toEqual({ size: "2" });
});

test("a list of any length is mended", () => {
  const files = Array.from({ length: 600 }, (_, n) => ({ filePath: `f${n}` }));
  expect(decide(bundles.json, { tool: "desk/write", input: { files } }).input.files.at(-1)).toEqual({
    path: "f599",
  });
});

test("a flag given before the command is reshaped behind it", () => {
  expect(decide(bundles.rules, { line: "tracker --json issue list" }).line).toBe(
    "tracker issue list --output json",
  );
});

test("a line that the shell would refuse is left alone", () => {
  expect(decide(bundles.rules, { line: "tracker issue list --no-pager 'open" })).toMatchObject({
    outcome: "pass",
    notes: [],
  });
});

test("one rejected invocation rejects the whole line, unchanged", () => {
  const line = "tracker issue list --no-pager && tracker issue list --sort priority";
  expect(decide(bundles.rules, { line })).toMatchObject({ outcome: "reject", line });
});

test("a call that gets a real command's help is not sent to another command", () => {
  const commands = ["jobs", "define"].map((path) => ({ path, complete: true, params: [] }));
  const alias = { type: "alias", of: "command", from: "jobs create", to: "define" };
  const bundle = bundleFor([alias], { form: "argv", commands });
  expect(decide(bundle, { argv: ["t", "jobs", "create"] }).argv).toEqual(["t", "define"]);
  expect(decide(bundle, { argv: ["t", "jobs", "create", "--help"] }).outcome).toBe("pass");
});
