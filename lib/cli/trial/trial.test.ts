import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../package-root.ts";
import { sancho, sanchoBin, start, tempDir } from "../../testing/cli.ts";
import { quickestDatabase } from "../../testing/postgres.ts";

let env;
beforeAll(async () => {
  env = { SANCHO_HOME: tempDir(), ...(await quickestDatabase()) };
});

function folderWith(files) {
  const cwd = tempDir();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return cwd;
}

async function jsonOf(cwd, args, more = {}) {
  const { code, stdout, stderr } = await sancho(["--json", ...args], { cwd, env: { ...env, ...more } });
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** A model that makes these calls, one a turn. */
async function mockModel(calls) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ ...body, key: request.headers.authorization });
    const [name, input] = calls[body.messages.filter(({ role }) => role === "tool").length] ?? [];
    const tool_calls = name && [
      { id: "c", type: "function", function: { name, arguments: JSON.stringify(input) } },
    ];
    const message = { role: "assistant", content: "Done.", tool_calls };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices: [{ message }], usage: { total_tokens: 100 } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return {
    requests,
    env: { OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`, OPENAI_API_KEY: "k" },
  };
}

const isRunning = (pid) =>
  /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout);

test("a crash, a hang, a flood and Ctrl-C are told from a failed task, keep their calls and leave no process", async () => {
  const cwd = folderWith({
    "agent.sh": `read -r what; say "$what"
      stray() { node -e 'const c = child_process.spawn("sleep", ["99"], { detached: true, stdio: "ignore" }); c.unref(); console.log(c.pid + "")'; }
      case $what in
        crash) stray >> "$SANCHO_TRIAL_DIR/pids"; exit 3 ;;
        flood) while :; do say again; done ;;
        hang) trap '' TERM; echo $$ >> "$SANCHO_TRIAL_DIR/pids"; touch "$SANCHO_TRIAL_DIR/hanging"; sleep 99 ;;
      esac`,
    "trial.yaml": `tool: say\nrun: [echo]\nagent: {command: [sh, agent.sh]}\nsetup: say unrecorded > note\nlimits: {calls: 2}\ntasks:
      - {prompt: pass, check: grep -q unrecorded note}
      - {prompt: fail, check: "false"}
      - {prompt: crash, check: "true"}
      - {prompt: flood, check: "true"}
      - {prompt: hang, check: "true"}
      - {prompt: never}`,
    "slow.yaml":
      "tool: say\nrun: [echo]\nagent: {command: [sleep, 99]}\nlimits: {seconds: 0.2}\ntasks: [{prompt: x}]",
  });
  const { child, done } = start(process.execPath, [sanchoBin, "trial", "run", "trial.yaml", "--json"], {
    cwd,
    env,
  });
  await expect.poll(() => existsSync(join(cwd, "hanging")), { timeout: 90_000 }).toBe(true);
  child.kill("SIGINT");
  const { code, stdout } = await done;
  const trial = JSON.parse(stdout);
  expect(trial).toMatchObject({
    status: "interrupted",
    planned: 6,
    sessions: 5,
    tasksPassed: 1,
    tasksChecked: 2,
  });
  expect(trial.runs.map(({ ending, calls }) => [ending, Math.min(calls, 3)])).toEqual([
    ["finished", 1],
    ["finished", 1],
    ["crashed", 1],
    ["too_many_calls", 3],
    ["interrupted", 1],
  ]);
  expect(code).toBe(130);
  expect(readFileSync(join(cwd, "pids"), "utf8").trim().split("\n").map(isRunning)).toEqual([false, false]);

  const slow = await sancho(["trial", "run", "slow.yaml"], { cwd, env });
  expect(slow).toMatchObject({ code: 1, stdout: expect.stringMatching(/Not finished +1 timed out/) });
});

test("a model gets a real MCP server that init has probed, and the same contract can be tried dry", async () => {
  const model = await mockModel([
    ["list_tasks", { state: "Done" }],
    ["list_tasks", { state: "completed" }],
  ]);
  const cwd = tempDir();
  const server = ["node", packagePath("lib/testing/mcp-server.mjs"), "v2"];
  expect(await jsonOf(cwd, ["trial", "init", "--mcp", "--", ...server])).toMatchObject({
    tool: "todo",
    drafted: false,
  });
  const file = join(cwd, "trial.yaml");
  writeFileSync(file, readFileSync(file, "utf8").replace(/^agent:.*/m, "agent: {model: mock}"));

  const figures = { sessions: 1, calls: 2, failed: 1, tokens: 300 };
  expect(await jsonOf(cwd, ["trial", "run", file], model.env)).toMatchObject(figures);
  const { tools, messages, key } = model.requests.at(-1);
  expect([key, tools.map((tool) => tool.function.name)]).toEqual([
    "Bearer k",
    ["list_tasks", "sync", "charge"],
  ]);
  expect(messages.at(-1).content).toBe('{"state":"completed"}');

  expect(await jsonOf(cwd, ["trial", "run", file, "--dry"], model.env)).toMatchObject({
    ...figures,
    dry: true,
  });
  expect(model.requests.at(-1).messages.at(-1).content).toContain("dry run");
  expect(await jsonOf(cwd, ["catalog", "--tool", "todo"])).toMatchObject([
    { kind: "invalid_value", token: "Done", count: 2 },
  ]);
});

test("a command line that is only a contract answers with its help and its refusals", async () => {
  const model = await mockModel([
    ["kiln", { args: ["pot", "fire", "--help"] }],
    ["kiln", { args: ["pot", "fire", "--temp", "900"] }],
    ["kiln", { args: ["pot", "bake"] }],
    ["kiln", { args: ["pot", "fire", "--heat", "low"] }],
  ]);
  const commands = [
    { path: "pot fire", params: [{ name: "--heat", type: "string", values: ["low", "high"] }] },
  ];
  const cwd = folderWith({
    "kiln.json": JSON.stringify({ form: "argv", commands }),
    "trial.yaml": 'tool: kiln\ndry: true\nagent: {model: mock}\ntasks: [{prompt: Bake it., check: "false"}]',
  });
  await jsonOf(cwd, ["contract", "add", "kiln", "kiln.json"]);
  expect(await jsonOf(cwd, ["trial", "run", "trial.yaml"], model.env)).toMatchObject({
    calls: 4,
    failed: 2,
    tasksChecked: 0,
  });
  expect(model.requests[1].messages.at(-1).content).toContain("--heat {low,high}");
  const patterns = await jsonOf(cwd, ["catalog", "--tool", "kiln"]);
  expect(patterns.map(({ kind, token }) => `${kind} ${token}`).sort()).toEqual([
    "unknown_command bake",
    "unknown_flag --temp",
  ]);
});
