import { expect, test } from "vitest";
import { reasonsToFail } from "../cli/trial/gate.ts";
import { operationContract } from "../contracts/functions.ts";
import { inputShape } from "../runtime/commands.ts";
import { pairTasks } from "./compare.ts";
import { schemaOf } from "./dry/interface.ts";
import { readTrialFile } from "./file.ts";
import { planTrial } from "./plan.ts";
import { givesAway, startingFile } from "./starting-file.ts";

const GOOD = "tool: t\nrun: [sh]\nagent: {command: [sh]}\ntasks:\n  - prompt: Do it.\n";

test.each([
  ["", "line 1: the file must be a mapping"],
  [`${GOOD}    chek: ls\n`, "line 6: chek is not a field; there are name, prompt, check"],
  [`${GOOD}  - check: ls\n`, "line 6: prompt is missing"],
  [`${GOOD}  - prompt: Fix: this\n`, "line 6: this is not valid YAML"],
  [`${GOOD}    check: ! grep x y\n`, "line 6: text that starts with ! must be in quotes"],
  [`${GOOD}  - prompt: Close #12 now\n`, "line 6: text that holds # must be in quotes"],
  [`${GOOD}    check: [ -f x ]\n`, "line 6: check must be text"],
  [`${GOOD}mcp: [sh]\n`, "line 6: mcp cannot stand beside run"],
  [`${GOOD}limits: {seconds: 0}\n`, "line 6: seconds must be a number"],
  [`${GOOD}env:\n  A: \${NOT_SET_AT_ALL}\n`, "line 7: A needs the variable NOT_SET_AT_ALL"],
  [GOOD.replace("[sh]", "sh -c x"), "line 2: run must be a list of words"],
  [GOOD.replace("[sh]", "[./gone]"), "line 2: run names ./gone, which is no file"],
  [GOOD.replace("[sh]", "[./package.json]"), "line 2: run names ./package.json, which is not executable"],
  [
    GOOD.replace("command: [sh]", "harness: cursor"),
    "line 3: harness must be one of claude-code, codex, gemini-cli",
  ],
  [GOOD.replace("tool: t", "tool: ../t"), "line 1: tool must be a plain name"],
  [GOOD.replace("run: [sh]\n", ""), "line 1: tool needs run, mcp or dry: true"],
])("a bad file is refused with its line: %#", (text, message) => {
  expect(() => planTrial("trial.yaml", text)).toThrow(`trial.yaml, ${message}`);
});

test("words stay as typed, and those that name a file beside the trial become its path", () => {
  const text = `${GOOD.replace("[sh]", "[sh, package.json, lib, 1.50, no, ./later]")}    check: true # passes\n`;
  const { run, tasks, folder } = planTrial("trial.yaml", text.replaceAll("\n", "\r\n"));
  expect(run.slice(1)).toEqual([`${folder}/package.json`, "lib", "1.50", "no", `${folder}/later`]);
  expect(tasks).toEqual([{ prompt: "Do it.", check: "true" }]);
});

test("a starting file reads back as it was meant", () => {
  const start = { tool: "t", mcp: ["node", "a, b.js", "#x"], agent: { model: "m: 1" } };
  const prompts = ["Say: #1", "! two\nlines"];
  const { file } = readTrialFile("f", startingFile(start, prompts, "m: 1"));
  expect(file).toMatchObject({ ...start, tasks: prompts.map((prompt) => ({ prompt })) });
  const contract = { commands: [{ path: "issue list", params: [{ name: "dueDate" }, { name: "title" }] }] };
  const tasks = ["Run issue list.", "Use --state", "Set dueDate", "List the well-known issues by title"];
  expect(tasks.map((task) => givesAway(task, contract))).toEqual([true, true, true, false]);
});

test("a dry server advertises the schema that its contract was read from", () => {
  const inputSchema = {
    type: "object",
    properties: {
      state: { type: "string", enum: ["a", "b"] },
      ids: { type: "array", items: { type: "integer", minimum: 1 } },
    },
    required: ["state"],
    additionalProperties: false,
  };
  const { commands, types } = operationContract("x", { inputSchema });
  expect(schemaOf(inputShape(commands[0]), types)).toEqual(inputSchema);
});

const run = (taskKey, passed, ending = "finished") => ({ taskKey, title: taskKey, passed, ending });

test("tasks that pass less often come first, and a run that never finished is no failure", () => {
  const before = [
    run("same", true),
    run("better", false),
    run("hung", true),
    run("worse", true),
    run("stopped", true),
  ];
  const after = [
    ...[
      run("same", true),
      run("better", true),
      run("hung", null, "timed_out"),
      run("worse", true),
      run("worse", false),
    ],
    ...[run("stopped", null, "interrupted"), run("added", false)],
  ];
  expect(pairTasks(before, after).map(({ key, change }) => `${key} ${change}`)).toEqual([
    ...["worse broke", "hung unfinished", "better mended"],
    ...["same null", "stopped null", "added null"],
  ]);
});

test("the gate tells a rise from chance where it can, and vouches for nothing that it did not see", () => {
  const trial = (failed, calls, unfinished = 0) => ({ failed, calls, unfinished, planned: 2, runs: [] });
  const fails = (...args) => reasonsToFail(...args).length > 0;
  expect([fails(trial(1, 10), 10), fails(trial(2, 10), 10), fails(trial(0, 10), 0)]).toEqual([
    false,
    true,
    false,
  ]);
  expect([22, 40].map((failed) => fails(trial(failed, 100), undefined, trial(20, 100)))).toEqual([
    false,
    true,
  ]);
  expect(fails(trial(2, 6), undefined, trial(0, 4))).toBe(true);
  expect(fails(trial(0, 6), undefined, trial(0, 0))).toBe(true);
  const checked = (key) => ({ ...trial(0, 5), tasksChecked: 1, runs: [run(key, true)] });
  expect(["a", "edited"].map((key) => fails(checked(key), undefined, checked("a")))).toEqual([false, true]);
  expect([fails(trial(0, 0), 50), fails(trial(0, 5, 1), 50)]).toEqual([true, true]);
  expect([fails(trial(5, 5, 1)), fails(trial(0, 5, 2))]).toEqual([false, true]);
});
