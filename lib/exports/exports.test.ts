import { execFileSync } from "node:child_process";
import { Command, Option } from "commander";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toCsv } from "./csv.ts";
import { featureRequest } from "./feature-request.ts";
import { nativeAliases } from "./native.ts";
import { readRulesFile, rulesToYaml } from "./yaml.ts";

test("YAML imports back unchanged", () => {
  const word = fc.oneof(
    fc.constantFrom("no", "1", "null", "~", "0x1", "<<", "a: b", " a\n"),
    fc.string({ unit: "binary", minLength: 1 }),
  );
  fc.assert(
    fc.property(word, fc.oneof(word, fc.integer(), fc.boolean()), (from, to) => {
      const rule = { id: "7", type: "normalize", tool: "t", param: "--p", values: { [from]: to } };
      const tools = [{ name: "t", contract: { form: "argv", commands: [{ path: "" }] } }];
      expect(readRulesFile(rulesToYaml({ rules: [{ ...rule, revision: 3 }], tools }))).toEqual({
        rules: [rule],
        tools,
      });
    }),
    { seed: 5 },
  );
});

test("a bad rules file is refused with its place", () => {
  expect(() => readRulesFile("- {type: ignore, tool: t, param: -x}\n\n- {type: ignore, tool: t}")).toThrow(
    /^Rule 2 \(line 3\).*param/,
  );
  expect(() => readRulesFile("format: 2\nrules: []")).toThrow("format 2");
  expect(() => readRulesFile("rules:\n  - a: [")).toThrow("line 2");
  expect(() => readRulesFile("&a [*a]")).toThrow("cannot be read");
});

const ODD = `it's "\\ \n odd`;
const RULES = [
  { type: "alias", of: "param", tool: "t", command: "list", from: "--status", to: "--state" },
  {
    type: "normalize",
    tool: "t",
    command: "list",
    param: "--state",
    values: { Done: "closed", [ODD]: "open" },
  },
];
const NOT_NATIVE = [
  { type: "alias", of: "param", tool: "t", command: "list", from: "--filter.like", to: "--filter.contains" },
  { type: "normalize", tool: "t", command: "list", param: "--filter.state", values: { [ODD]: "closed" } },
  { type: "alias", of: "param", tool: "t", command: "list", from: "--stage", to: "--status" },
  { type: "alias", of: "command", tool: "server", from: "get_issue", to: "issue_read" },
];
const COMMAND = { type: "alias", of: "command", tool: "t", from: "ls", to: "list" };

test.each([
  ["DONE", "closed"],
  [ODD, "open"],
])("the native aliases work in commander and argparse: %j", (given, wanted) => {
  const root = new Command("t").exitOverride();
  const list = root
    .command("list")
    .addOption(new Option("--state <s>").choices(["open", "closed"]).makeOptionMandatory());
  new Function("command", nativeAliases([...NOT_NATIVE, ...RULES], "commander", ["server"]).code)(list);
  new Function("command", nativeAliases([COMMAND], "commander").code)(root);
  root.parse(["ls", "--status", given], { from: "user" });
  expect(list.opts().state).toBe(wanted);

  const script = `import argparse
parser = root = argparse.ArgumentParser()
listing = root.add_subparsers().add_parser("list")
listing.add_argument("--state", choices=["open", "closed"], required=True)
${nativeAliases([COMMAND], "argparse").code}
parser = listing
${nativeAliases([...NOT_NATIVE, ...RULES], "argparse", ["server"]).code}
print(root.parse_args().state)`;
  expect(execFileSync("python3", ["-c", script, "ls", "--status", given], { encoding: "utf8" })).toBe(
    `${wanted}\n`,
  );
});

test("clap gets Rust literals, and rules with no native form are named", () => {
  const moved = { ...COMMAND, from: "issue ls" };
  const { code, skipped } = nativeAliases([...RULES, moved], "clap");
  expect(code).toContain(String.raw`#[value(alias = "it's \"\\ \u{a} odd")]`);
  expect(code).toContain("// - t: issue ls → list (An alias cannot move a command to another parent.)");
  expect(skipped).toEqual([{ rule: moved, reason: expect.stringContaining("another parent") }]);
});

test("clap gets a word with a capital outside ASCII in both cases", () => {
  const rule = { ...RULES[1], values: { Done: "closed", Überall: "open" } };
  expect(nativeAliases([rule], "clap").code.match(/(?<=alias = ")[^"]+/g)).toEqual([
    "done",
    "überall",
    "Überall",
  ]);
});

test("a rule in observe mode becomes no native alias", () => {
  const { code, skipped } = nativeAliases([{ ...COMMAND, also: ["dir"], observe: true }], "commander");
  expect(code).toMatch(/^(\/\/ .*\n)+$/);
  expect(skipped).toMatchObject([{ reason: expect.stringContaining("observe mode") }]);
});

test("evidence cannot close its fence", () => {
  const examples = [{ call: "t --body '\n```\n# x'", error: "no" }];
  const issue = featureRequest({
    tool: "t",
    command: "",
    wanted: "--body",
    count: 1,
    sessions: 1,
    retries: 2,
    tokens: 30,
    examples,
  });
  expect(issue).toContain("````text\nt --body '\n```\n# x'\n````");
  expect(issue).toContain("1 time in 1 session");
});

test("CSV holds no formula", () => {
  const csv = toCsv(
    ["a", "b"],
    [
      { a: "--state", b: -1 },
      { a: " =1+1", b: 'x,"\ny' },
    ],
  );
  expect(csv[0]).toBe("\uFEFF");
  expect(parse(csv, { bom: true })).toEqual([
    ["a", "b"],
    ["'--state", "-1"],
    ["' =1+1", 'x,"\ny'],
  ]);
});
