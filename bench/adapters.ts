// What standing in a call's path costs, as ratios to baselines that are measured in the same run, in turns.
import { spawn, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readLines } from "../lib/adapters/mcp/lines.ts";
import { contractFor } from "../lib/contracts/subset.ts";
import { packagePath } from "../lib/package-root.ts";
import type { Bundle } from "../lib/runtime/bundle.ts";
import type { Rule } from "../lib/runtime/rule.ts";
import { buildCommands } from "../scripts/build-cli.ts";
import { timeHttpProxy } from "./http-proxy.ts";
import { bundleFrom, readSessions, revealedContracts } from "./proposals/learn.ts";

const STARTS = 100;
const WARM_UP_CALLS = 3000;
const CALLS = 3000;

/** A process that only copies bytes between a client and a server. */
const BARE_PIPE = `const [program, ...args] = process.argv.slice(1);
  const server = require("child_process").spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  process.stdin.pipe(server.stdin); server.stdout.pipe(process.stdout);`;

const median = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1] ?? Number.NaN;

function report(name: string, times: number[], baseline: string, baseTimes: number[], target: number): void {
  const [own, base] = [median(times), median(baseTimes)];
  console.log(
    `${name}: ${(own / base).toFixed(2)}× ${baseline} (${own.toFixed(2)} ms against ${base.toFixed(2)} ms; target ${target}×)`,
  );
}

function benchBundle(): Bundle {
  const alias = (tool: string, from: string, to: string): Rule => ({
    id: `${tool}${from}`,
    revision: 1,
    tool,
    type: "alias",
    of: "param",
    from,
    to,
  });
  const others = Array.from({ length: 94 }, (_, n) => alias("true", `--old${n}`, `--new${n}`));
  // A layer with no rules is skipped, which would flatter the proxy.
  const todo = { revision: 1, tool: "todo" };
  const rules: Rule[] = [
    alias("true", "--status", "--state"),
    alias("todo", "status", "state"),
    { ...todo, id: "done", type: "normalize", param: "state", values: { done: "completed" } },
    { ...todo, id: "labels", type: "coerce", param: "labels", to: "array" },
    { ...todo, id: "verbose", type: "ignore", param: "verbose" },
    { ...todo, id: "sort", type: "reject", param: "sort", message: "There is no sorting." },
    ...others,
  ];
  return { format: 1, catalog: "bench", release: 1, tools: [{ name: "true" }, { name: "todo" }], rules };
}

/** What `rules approve --recommended` gives for the example tracker's contract, as rules for `true`. */
async function foreseenBundle(): Promise<Bundle> {
  const runs = await readSessions([packagePath("examples", "tracker", "calls.jsonl")]);
  const contract = revealedContracts(runs).get("tracker");
  if (!contract) throw new Error("The tracker's logs show no contract.");
  const bundle = bundleFrom([], new Map([["true", contract]]));
  return { ...bundle, tools: [{ name: "true", contract: contractFor(contract, bundle.rules) }] };
}

function benchStarts(bin: string, bundle: string, sheet: string, env: NodeJS.ProcessEnv): void {
  const time = (args: string[], expected: string, input = ""): number => {
    const start = performance.now();
    const { status, output } = spawnSync(process.execPath, args, { env, input, encoding: "utf8" });
    if (status !== 0 || !output.join("").includes(expected))
      throw new Error(`${args[1]} failed: ${output.join("")}`);
    return performance.now() - start;
  };
  const hook = (rules: string, call: string) => (): number => {
    const tool_input = { command: `cd a && ${call} | head` };
    const payload = JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input });
    return time([bin, "hook", "claude-code", "--bundle", rules], "--state", payload);
  };
  const exec = (rules: string, call: string, expected: string) => (): number =>
    time([bin, "exec", "--bundle", rules, "--", ...call.split(" ")], expected);
  const starts: [name: string, target: number, start: () => number][] = [
    ["exec, call rewritten", 1.5, exec(bundle, "true --status done", "--state")],
    ["exec, call passed", 1.5, exec(bundle, "true --state done", "")],
    ["exec, tool with no rules", 1.5, exec(bundle, "echo done", "done")],
    ["exec, call with a secret", 1.5, exec(bundle, "true --password hunter2-pass", "")],
    ["exec, foreseen sheet", 1.5, exec(sheet, "true issue list --status done", "--state")],
    ["hook", 2, hook(bundle, "true --status done")],
    ["hook, foreseen sheet", 2, hook(sheet, "true issue list --status done")],
  ];
  const rounds = Array.from({ length: STARTS }, () => ({
    node: time(["-e", "0"], ""),
    own: starts.map(([, , start]) => start()),
  }));
  const base = rounds.map(({ node }) => node);
  for (const [at, [name, target]] of starts.entries()) {
    const times = rounds.map(({ own }) => own[at] ?? Number.NaN);
    report(name, times, "node -e 0", base, target);
  }
}

function connect(
  args: string[],
  env: NodeJS.ProcessEnv,
): { time(method: string, params: object): Promise<number>; close(): Promise<unknown> } {
  const child = spawn(process.execPath, args, { env, stdio: ["pipe", "pipe", "inherit"] });
  let answered = (_line: string): void => {};
  let id = 0;
  readLines(
    child.stdout,
    (line) => answered(line),
    () => answered('"error"'),
  );
  return {
    time: (method, params) =>
      new Promise((resolve, reject) => {
        const start = performance.now();
        answered = (line) =>
          /"(error|isError)"/.test(line) ? reject(new Error(line)) : resolve(performance.now() - start);
        child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params })}\n`);
      }),
    close: () => new Promise((resolve) => child.on("close", resolve).stdin.end()),
  };
}

async function benchProxy(bin: string, bundle: string, env: NodeJS.ProcessEnv): Promise<void> {
  const server = ["--", process.execPath, packagePath("lib/testing/mcp-server.mjs"), "v2"];
  const pipe = connect(["-e", BARE_PIPE, ...server], env);
  const proxy = connect([bin, "mcp", "--bundle", bundle, "--tool", "todo", ...server], env);
  const hello = {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  };
  await Promise.all([pipe.time("initialize", hello), proxy.time("initialize", hello)]);
  const call = (key: string): object => ({ name: "list_tasks", arguments: { [key]: "open", team: "core" } });
  const times = { pipe: [] as number[], passed: [] as number[], rewritten: [] as number[] };
  for (let n = 0; n < WARM_UP_CALLS + CALLS; n++) {
    for (const [kind, key] of [
      ["passed", "state"],
      ["rewritten", "status"],
    ] as const) {
      const [base, own] = [
        await pipe.time("tools/call", call("state")),
        await proxy.time("tools/call", call(key)),
      ];
      if (n < WARM_UP_CALLS) continue;
      times.pipe.push(base);
      times[kind].push(own);
    }
  }
  await Promise.all([pipe.close(), proxy.close()]);
  for (const kind of ["passed", "rewritten"] as const)
    report(`proxy, call ${kind}`, times[kind], "a bare pipe", times.pipe, 1.3);
}

export async function run(): Promise<void> {
  mkdirSync(packagePath(".cache"), { recursive: true });
  const root = mkdtempSync(packagePath(".cache", "bench-"));
  try {
    cpSync(packagePath("bin"), join(root, "bin"), { recursive: true });
    await buildCommands(join(root, "dist"));
    const [bin, bundle] = [join(root, "bin/sancho.cjs"), join(root, "rules.json")];
    writeFileSync(bundle, JSON.stringify(benchBundle()));
    // Extra certificates slow every start of Node, which would flatter the ratios.
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(SANCHO_|NODE_EXTRA_CA_CERTS$|NODE_OPTIONS$)/.test(name),
    );
    const env = {
      ...Object.fromEntries(inherited),
      SANCHO_HOME: join(root, "home"),
    } as unknown as NodeJS.ProcessEnv;
    const sheet = join(root, "foreseen.json");
    writeFileSync(sheet, JSON.stringify(await foreseenBundle()));
    benchStarts(bin, bundle, sheet, env);
    await benchProxy(bin, bundle, env);
    const times = await timeHttpProxy(bin, bundle, env);
    for (const kind of ["passed", "rewritten"] as const)
      report(`HTTP proxy, request ${kind}`, times[kind], "a bare Node proxy", times.bare, 1.3);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await run();
