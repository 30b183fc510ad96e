import { expect, test } from "vitest";
import { shellInvocations } from "../calls/invocation.ts";
import { diagnose, shell, verdict } from "../testing/diagnosis.ts";
import { callOf } from "../testing/evidence.ts";
import { commandPath } from "./command-path.ts";
import { isLookUp } from "./programs.ts";
import { diagnoseSession } from "./session.ts";

test.each([
  ["gh pr list --help", true],
  ["gh help pr", true],
  ["kit item -h", true],
  ["npm run build -- --help", true],
  ["man tar", true],
  ["df -h", false],
  ["redis-cli -h localhost", false],
  ["gh issue list --label help", false],
])("%s is a look-up: %s", (line, expected) => {
  expect(isLookUp(shellInvocations(line)[0])).toBe(expected);
});

test.each([
  ["git -C stat --no-pager log main", "log"],
  ["gh run list --limit 5", "run list"],
  ["kit item list open", "item list"],
  ["kit notes", ""],
  ["grep list file", ""],
])("with no contract, the command of %s is '%s'", (line, path) => {
  expect(commandPath(shellInvocations(line)[0], undefined)).toBe(path);
});

test("looking up another schema is no fix", () => {
  const lookUp = (tool_name) => ({ name: "get_tool_schema", input: { tool_name } });
  const steps = [[lookUp("list_checks"), "Tool 'list_checks' not found"], lookUp("read_checks")];
  const [{ mistakes }] = diagnoseSession(steps.map((step, at) => callOf(step, "s", at)));
  expect(mistakes).toMatchObject([{ kind: "unknown_tool", token: "list_checks", fix: null }]);
});

test("what a program in front of the call refuses is no mistake of the caller's", () => {
  const refusal = (usage) =>
    shell("git -C app status", `error: unexpected argument '-C' found\n\nUsage: ${usage} [OPTIONS]`);
  expect([refusal("rtk git"), refusal("git")].map((call) => verdict(call))).toEqual(["", "unknown_flag -C"]);
});

test("the prefix of npm's lines is not its suggestion", () => {
  const lines = ['Missing script: "tset"', "", "Did you mean this?", "  npm run test # run the script"];
  const [{ mistakes }] = diagnose([
    shell("npm run tset", lines.map((line) => `npm error ${line}`).join("\n")),
  ]);
  expect(mistakes[0].suggestion).toBe("npm run test");
});
