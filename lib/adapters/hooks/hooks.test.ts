import { lstatSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { run, sancho, tempDir } from "../../testing/cli.ts";
import { bundleFile, bundleOf, spooled, TAG } from "../../testing/enforce.ts";
import { answerHook } from "./answer.ts";
import { installHook, settingsFile, uninstallHook } from "./install.ts";

const bundle = bundleOf([
  { tool: "todo", type: "alias", of: "param", from: "--status", to: "--state" },
  { tool: "todo", type: "reject", param: "--sort", message: "There is no sorting." },
  { tool: "todo", type: "hint", contains: "no team", also: ["team unset"], advice: "Add --team." },
  { tool: "(shell)", type: "hint", contains: "no matches found", advice: "Quote it." },
  { tool: "todo", type: "normalize", param: "--label", values: { mine: "@me", odd: "it's" } },
  {
    tool: "team-todo",
    type: "reject",
    command: "list-tasks",
    param: "sort",
    message: "There is no sorting.",
  },
  { tool: "my_todo", type: "alias", of: "param", from: "status", to: "state" },
  { tool: "my_todo", type: "alias", of: "command", from: "get_tasks", to: "list_tasks" },
]);
const WRONG = 'cd "$HOME" &&  todo list --status  "$S" | wc -l';
const RIGHT = WRONG.replace("--status", "--state");

function hook(harness, home = tempDir()) {
  const ask = (hook_event_name, tool_name, tool_input, rest) =>
    answerHook(
      { harness, bundle, home },
      { session_id: "s1", tool_use_id: "c1", hook_event_name, tool_name, tool_input, ...rest },
    );
  return { ask, records: () => spooled(home) };
}

describe("Claude Code", () => {
  test("a rewrite keeps the rest of the input, and decides no permission", async () => {
    const { ask, records } = hook("claude-code");
    expect(await ask("PreToolUse", "Bash", { command: WRONG, timeout: 5 })).toEqual({
      hookSpecificOutput: {
        hookEventName: "PreToolUse",
        updatedInput: { command: RIGHT, timeout: 5 },
        additionalContext: expect.stringMatching(TAG),
      },
    });
    expect(await records()).toMatchObject([
      { adapter: "hook", harness: "claude-code", session: "s1", callId: "c1", outcome: "rewrite" },
    ]);
  });

  test("a valid call gets no answer, and only a known tool's is recorded", async () => {
    const { ask, records } = hook("claude-code");
    for (const command of ["todo list", "ls -l"])
      expect(await ask("PreToolUse", "Bash", { command })).toBeNull();
    expect(await ask("PreToolUse", "Read", { file_path: "/a" })).toBeNull();
    expect(await records()).toMatchObject([{ call: { line: "todo list" }, outcome: "pass" }]);
  });

  test("a hint for the whole shell serves any program, whose line is recorded only then", async () => {
    const { ask, records } = hook("claude-code");
    const failing = (command, error) => ask("PostToolUseFailure", "Bash", { command }, { error });
    expect(await failing("ls a", "No such file")).toBeNull();
    const answer = await failing("ls *.zz", "zsh:1: no matches found: *.zz");
    expect(answer.hookSpecificOutput.additionalContext).toContain("Quote it.");
    expect(await records()).toMatchObject([{ call: { line: "ls *.zz" } }]);
  });

  test("a failure that a pipe hid gets its hint, and text that is only quoted gets none", async () => {
    const { ask, records } = hook("claude-code");
    const exiting = (command, stdout) =>
      ask("PostToolUse", "Bash", { command }, { tool_response: { stdout } });
    expect(await exiting("todo list", "no team")).toBeNull();
    expect(await exiting("todo list | grep -rn team", "a.md:3:no team\n  no team\n+no team")).toBeNull();
    expect(await exiting("todo list; echo 'no team'", "no team")).toBeNull();
    expect((await exiting("todo list 2>&1 | head", "error: team unset")).hookSpecificOutput).toEqual({
      hookEventName: "PostToolUse",
      additionalContext: expect.stringContaining("Add --team."),
    });
    expect(await records()).toMatchObject([{ result: { status: "ok" } }]);
  });

  test("a rejection is denied, and so is another tool's name, with the right one", async () => {
    const { ask } = hook("claude-code");
    const denial = (text) => ({
      permissionDecision: "deny",
      permissionDecisionReason: expect.stringContaining(text),
    });
    expect((await ask("PreToolUse", "Bash", { command: "todo --sort x" })).hookSpecificOutput).toMatchObject(
      denial("no sorting"),
    );
    expect((await ask("PreToolUse", "mcp__my_todo__get_tasks", {})).hookSpecificOutput).toMatchObject(
      denial("list_tasks"),
    );
  });

  test.each([
    [
      "todo add C:\\a\\b --status $env:S | Select-Object -First 1",
      "todo add C:\\a\\b --state $env:S | Select-Object -First 1",
    ],
    ["todo add --status 'a b'; $x = 1", "todo add --state 'a b'; $x = 1"],
    ["todo add --status=C:\\a", undefined],
    ['todo add "a `" --status b"', undefined],
    ["$text = @'\nit's\ntodo --status a\n'@", undefined],
    ["todo add --label mine", undefined],
    ["todo add --label odd", undefined],
  ])("a PowerShell line is mended only where both shells read it alike: %s", async (command, mended) => {
    const answer = await hook("claude-code").ask("PreToolUse", "PowerShell", { command });
    expect(answer?.hookSpecificOutput.updatedInput.command).toBe(mended);
  });

  test("a failure gets its hint", async () => {
    const { ask } = hook("claude-code");
    const later = (error) => ask("PostToolUseFailure", "Bash", { command: "cd a && todo create" }, { error });
    expect((await later("Exit code 1\nno team")).hookSpecificOutput.additionalContext).toContain(
      "Add --team.",
    );
    expect(await later("Exit code 1\nother")).toBeNull();
  });
});

test("Codex is refused with the corrected call, which is recorded as a rejection", async () => {
  const { ask, records } = hook("codex");
  expect(await ask("PreToolUse", "Bash", { command: WRONG })).toEqual({
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: expect.stringContaining(RIGHT),
    },
  });
  expect(await records()).toMatchObject([{ outcome: "reject" }]);
  const later = (tool_response) => ask("PostToolUse", "Bash", { command: "todo create" }, { tool_response });
  expect(await later("no team")).toBeNull();
  expect((await later("Exit code: 1\nno team")).hookSpecificOutput.additionalContext).toContain(
    "Add --team.",
  );
});

test("the call that Codex is told to make keeps a 64-bit id", async () => {
  const input =
    '{"tool_name":"mcp__my_todo__list_tasks","tool_input":{"status":"a","id":9223372036854775807}}';
  const { stdout } = await sancho(["hook", "codex", "--bundle", bundleFile(bundle)], { input });
  expect(JSON.parse(stdout).hookSpecificOutput.permissionDecisionReason).toContain(
    '"id":9223372036854775807}',
  );
});

test("Codex's spelling of a server and a tool with hyphens finds their rules", async () => {
  const answer = await hook("codex").ask("PreToolUse", "mcp__team_todo__list_tasks", { sort: "a" });
  expect(answer.hookSpecificOutput.permissionDecisionReason).toContain("There is no sorting.");
});

test("Codex gets a hint when its transcript shows that the call failed", async () => {
  const transcript = join(tempDir(), "rollout.jsonl");
  const ended = (id, exit_code) =>
    JSON.stringify({
      type: "event_msg",
      payload: { type: "item_completed", item: { type: "CommandExecution", id, exit_code } },
    });
  writeFileSync(transcript, ["x".repeat(5e6), ended("c1", 2), ended("c10", 0), '{"id":"c1'].join("\n"));
  const later = (tool_use_id, transcript_path = transcript) =>
    hook("codex").ask(
      "PostToolUse",
      "Bash",
      { command: "todo create" },
      { tool_response: "no team\n", tool_use_id, transcript_path },
    );
  expect((await later("c1")).hookSpecificOutput.additionalContext).toContain("Add --team.");
  expect([await later("c10"), await later("c2"), await later("c1", `${transcript}.gone`)]).toEqual([
    null,
    null,
    null,
  ]);
});

test("Gemini CLI gets the whole input back, and the model hears of it after the call", async () => {
  const { ask } = hook("gemini-cli");
  const { hookSpecificOutput, decision } = await ask("BeforeTool", "mcp_my_todo_list_tasks", {
    status: "a",
    n: 1,
  });
  expect([hookSpecificOutput.tool_input, decision]).toEqual([{ state: "a", n: 1 }, undefined]);
  const later = () =>
    ask("AfterTool", "mcp_my_todo_list_tasks", { n: 1, state: "a" }, { tool_response: { llmContent: "ok" } });
  expect((await later()).hookSpecificOutput.additionalContext).toMatch(TAG);
  expect(await later()).toBeNull();
  expect(await ask("BeforeTool", "run_shell_command", { command: "todo --sort x" })).toMatchObject({
    decision: "deny",
  });
});

test("Gemini CLI's failed MCP call records no hint, since its model would not see one", async () => {
  const { ask, records } = hook("gemini-cli");
  const mcp_context = { server_name: "todo", tool_name: "add" };
  const tool_response = { llmContent: "no team", error: { message: "no team" } };
  expect(await ask("AfterTool", "mcp_todo_add", {}, { mcp_context, tool_response })).toBeNull();
  expect(await ask("AfterTool", "run_shell_command", { command: "todo" }, { tool_response })).not.toBeNull();
  expect(await records()).toMatchObject([{ call: { line: "todo" } }]);
});

test("a bad payload or bundle never blocks a call", async () => {
  expect(await sancho(["hook", "claude", "--bundle", bundleFile(bundle)], { input: "{" })).toMatchObject({
    code: 0,
    stdout: "",
  });
  const { code, stdout } = await sancho(["hook", "gemini", "--bundle", join(tempDir(), "none")], {
    input: "{}",
  });
  expect([code, JSON.parse(stdout)]).toEqual([0, { systemMessage: expect.stringContaining("unchecked") }]);
});

test.each([[["codex"]], [["codex", "--bundle", ""]], [["codex", "--newer-flag"]], [["cdex"]]])(
  "wrong usage, %j, blocks no call",
  async (args) => {
    const { code, stdout } = await sancho(["hook", ...args], { input: "{}" });
    expect([code, JSON.parse(stdout)]).toEqual([0, { systemMessage: expect.stringContaining("unchecked") }]);
  },
);

test("a bundle that the runtime trips over lets the call through", async () => {
  const payload = { tool_name: "Bash", tool_input: { command: WRONG } };
  expect(
    await answerHook({ harness: "codex", bundle: { ...bundle, rules: null }, home: tempDir() }, payload),
  ).toBeNull();
});

describe("install", () => {
  const theirs = { matcher: "Bash", hooks: [{ type: "command", command: "audit.sh" }] };
  const command = (bundle) => [
    "/my node/node",
    "/a/bin/sancho.cjs",
    "hook",
    "claude-code",
    "--bundle",
    bundle,
  ];
  function settings(text) {
    const path = join(tempDir(), "settings.json");
    writeFileSync(path, text);
    return { path, read: () => readFileSync(path, "utf8") };
  }

  test.each([undefined, 2, "\t"])("keeps the user's settings, however indented (%j)", (indent) => {
    for (const own of [{}, { model: "a" }, { hooks: { PreToolUse: [theirs], Stop: [theirs] }, model: "a" }]) {
      const { path, read } = settings(JSON.stringify(own, null, indent));
      for (const name of ["/old.json", "/new.json"]) installHook(path, "claude-code", command(name));
      expect(read().match(/(old|new)\.json/g)).toEqual(["new.json", "new.json", "new.json"]);
      expect(uninstallHook(path, "claude-code")).toBe(true);
      expect(JSON.parse(read())).toEqual(own);
    }
  });

  test.each([undefined, 2])("installing again moves no hook (%j)", (indent) => {
    const ours = (bundle) => ({
      matcher: ".*",
      hooks: [{ type: "command", command: `sancho hook codex --bundle ${bundle}`, timeout: 10 }],
    });
    const hooks = (group) => ({ PreToolUse: [group, theirs], PostToolUse: [theirs, group, theirs] });
    const { path, read } = settings(JSON.stringify({ hooks: hooks(ours("/old")) }, null, indent));
    installHook(path, "codex", ["sancho", "hook", "codex", "--bundle", "/new"]);
    expect(JSON.parse(read().replace(/ \|\| echo '.*?'/g, "")).hooks).toEqual(hooks(ours("/new")));
  });

  test("with Node gone, the line says so and blocks nothing", async () => {
    const { path, read } = settings("{}");
    installHook(path, "claude-code", command("/b"));
    const { code, stdout } = await run("sh", ["-c", JSON.parse(read()).hooks.PreToolUse[0].hooks[0].command]);
    expect([code, JSON.parse(stdout)]).toEqual([0, { systemMessage: expect.stringContaining("unchecked") }]);
  });

  test("Gemini CLI's settings follow its own home", () => {
    vi.stubEnv("GEMINI_CLI_HOME", "/elsewhere");
    expect(settingsFile("gemini-cli", "user")).toBe("/elsewhere/.gemini/settings.json");
  });

  test("keeps comments and links, and leaves a broken file alone", () => {
    const { path, read } = settings('{\n  // mine\n  "theme": "dark"\n}\n');
    const link = join(tempDir(), "link.json");
    symlinkSync(path, link);
    installHook(link, "claude-code", command("/b"));
    expect([lstatSync(link).isSymbolicLink(), read()]).toEqual([
      true,
      expect.stringMatching(/\/\/ mine.*sancho/s),
    ]);
    const broken = settings('{"a": ');
    expect(() => installHook(broken.path, "claude-code", command("/b"))).toThrow("left alone");
    expect(broken.read()).toBe('{"a": ');
  });

  test.each([
    ["claude-code", ".claude/settings.json", "PreToolUse", "Bash"],
    ["codex", ".codex/hooks.json", "PreToolUse", "Bash"],
    ["gemini-cli", ".gemini/settings.json", "BeforeTool", "run_shell_command"],
  ])("the line written for %s works from any folder", async (harness, file, event, tool_name) => {
    const HOME = join(tempDir(), "it's home");
    mkdirSync(HOME);
    bundleFile(bundle, join(HOME, "rules.json"));
    await sancho(["hook", "install", harness, "--bundle", "rules.json"], { env: { HOME }, cwd: HOME });
    const [{ hooks }] = JSON.parse(readFileSync(join(HOME, file), "utf8")).hooks[event];
    const input = JSON.stringify({
      hook_event_name: event,
      tool_name,
      tool_input: { command: "todo --status x" },
    });
    expect((await run("sh", ["-c", hooks[0].command], { input, cwd: tempDir() })).stdout).toContain(
      "todo --state x",
    );
    await sancho(["hook", "uninstall", harness], { env: { HOME } });
    expect(JSON.parse(readFileSync(join(HOME, file), "utf8"))).toEqual({});
  });
});
