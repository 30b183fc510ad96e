import { once } from "node:events";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { packagePath } from "../package-root.ts";
import { demoLog, jsonLines, slip, writeLog } from "../testing/calls.ts";
import { sancho, sanchoBin, start, tempDir } from "../testing/cli.ts";
import { quickestDatabase } from "../testing/postgres.ts";

const oneSentence = (pattern) => ({
  code: 1,
  stdout: "",
  stderr: expect.stringMatching(new RegExp(`^[^\\n]*${pattern}[^\\n]*\\n$`)),
});

async function listening() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, port: server.address().port };
}

test("of two imports at once, one waits for the embedded database", async () => {
  const [env, path] = [{ SANCHO_HOME: tempDir() }, writeLog(slip("a"))];
  const runs = await Promise.all([1, 2].map(() => sancho(["--json", "import", path], { env })));
  expect(runs.map(({ stdout }) => JSON.parse(stdout).newCalls).sort()).toEqual([0, 2]);
});

test("the whole loop, with no dashboard: import, probe, approve, release, export, verify, exec", async () => {
  const env = { SANCHO_HOME: tempDir(), ...(await quickestDatabase()) };
  const json = async (...args) => JSON.parse((await sancho(["--json", ...args], { env })).stdout);
  const save = async (name, ...args) => {
    writeFileSync(join(env.SANCHO_HOME, name), (await sancho(["export", ...args], { env })).stdout);
    return join(env.SANCHO_HOME, name);
  };
  const tracker = packagePath("examples/tracker/tracker");

  expect(await json("import", demoLog)).toMatchObject({ calls: 132, newCalls: 132 });
  expect(await json("contract", "probe", "--", tracker)).toMatchObject({ tool: "tracker" });
  const approved = await json("rules", "approve", "--recommended");
  expect(await json("release")).toEqual({ version: 1, rules: approved.length });
  const bundle = await save("rules.json");
  const verified = await json("verify", await save("cases.json", "--format", "cases"), "--bundle", bundle);
  expect(verified.failures).toEqual([]);
  expect(verified.passed).toBeGreaterThan(10);

  const run = await sancho([
    "exec",
    "--bundle",
    bundle,
    "--",
    tracker,
    "issue",
    "list",
    "--state",
    "Done",
    "--priority",
    "urgent",
  ]);
  expect(run).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Done +Urgent/),
    stderr: expect.stringContaining("completed"),
  });
}, 240_000);

test("inspect prints a line for each call", async () => {
  const path = writeLog(slip("a"));
  const lines = (await sancho(["inspect", path, "--json"])).stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const mistake = { kind: "unknown_flag", token: "--status", param: null, allowed: null, suggestion: null };
  expect(lines).toEqual([
    {
      file: path,
      session: "a",
      id: "--status-1",
      tool: "shop",
      status: "failed",
      mistakes: [mistake],
      fixedBy: "--status-2",
    },
    { file: path, session: "a", id: "--status-2", tool: "shop", status: "ok", mistakes: [], fixedBy: null },
  ]);
});

test("with no path, import --watch follows the agents' own folders as files grow", async () => {
  const HOME = tempDir();
  const folder = join(HOME, ".claude", "projects", "demo");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "a.jsonl"), jsonLines(slip("a")));
  const { child, output, done } = start(process.execPath, [sanchoBin, "import", "--watch", "--json"], {
    env: { HOME, ...(await quickestDatabase()) },
  });
  const reports = () =>
    output.stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  try {
    await vi.waitFor(() => expect(reports()).toHaveLength(1), { timeout: 100_000 });
    appendFileSync(join(folder, "a.jsonl"), jsonLines(slip("b")));
    await vi.waitFor(() => expect(reports()[1]).toMatchObject({ files: 1, calls: 4, newCalls: 4 }), {
      timeout: 100_000,
    });
  } finally {
    child.kill();
    await done;
  }
}, 240_000);

test("a file that is no log gets one sentence", async () => {
  const path = join(tempDir(), "notes.txt");
  writeFileSync(path, "Buy milk.\n");
  expect(await sancho(["inspect", path])).toMatchObject(oneSentence("notes.txt"));
  const env = await quickestDatabase();
  expect(await sancho(["import", path], { env })).toMatchObject(oneSentence("notes.txt"));
  expect(await sancho(["import", `${path}.gone`], { env })).toMatchObject(oneSentence("notes.txt.gone"));
});

test("a port in use gets one sentence", async () => {
  const { server, port } = await listening();
  expect(await sancho(["serve", "--port", String(port)])).toMatchObject(
    oneSentence(`Port ${port} is already in use`),
  );
  server.close();
});

test("an unreachable database or dashboard gets one sentence, without the password", async () => {
  const { server, port } = await listening();
  await once(server.close(), "close");
  const failed = await sancho(["catalog"], {
    env: { DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${port}/sancho` },
  });
  expect(failed).toMatchObject(oneSentence("Cannot connect to the database"));
  expect(failed.stderr).not.toContain("hunter2");
  expect(await sancho(["catalog"], { env: { SANCHO_URL: `http://127.0.0.1:${port}` } })).toMatchObject(
    oneSentence("Cannot reach"),
  );
});

test.each([
  [["frobnicate"]],
  [["inspect"]],
  [["rules", "approve"]],
  [["export", "--format", "pdf"]],
  [["serve", "--port", "x"]],
])("%j is wrong usage", async (args) => {
  expect(await sancho(args)).toMatchObject({ code: 2, stdout: "" });
});

test("a script's contract of another form replaces nothing unasked, and any version comes back", async () => {
  const env = { SANCHO_HOME: tempDir(), ...(await quickestDatabase()) };
  const contract = (...args) => sancho(["contract", ...args], { env });
  const [argv, json] = ["argv", "json"].map((form) => {
    const file = join(env.SANCHO_HOME, `${form}.json`);
    writeFileSync(file, JSON.stringify({ form, commands: [{ path: "ship" }] }));
    return file;
  });
  await contract("add", "depot", argv);
  expect(await contract("add", "depot", json)).toMatchObject(oneSentence("is for a command line.*--replace"));
  expect((await contract("add", "depot", json, "--replace")).stdout).toContain("at version 2");
  expect((await contract("restore", "depot", "1")).stdout).toContain("at version 3");
  expect((await contract("add", "depot", argv)).stdout).toContain("at version 3");
});

test("hand-written help is partial, with a word on how to vouch for it", async () => {
  const env = { SANCHO_HOME: tempDir(), ...(await quickestDatabase()) };
  const kiln = join(env.SANCHO_HOME, "kiln");
  const help = "Usage:\n  kiln fire <batch> [--cone <n>]\n  kiln list";
  writeFileSync(kiln, `#!/bin/sh\necho '${help}'\n`, { mode: 0o755 });
  const probe = async (...flags) =>
    (await sancho(["contract", "probe", ...flags, "--", kiln], { env })).stderr;
  expect(await probe()).toMatch(/^The contract may leave out.*--complete\.\n$/);
  expect(await probe("--complete")).toMatch(/^Sancho recommends \d+ rules/);
});
