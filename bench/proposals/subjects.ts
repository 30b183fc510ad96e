import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { isObject } from "../../lib/calls/json.ts";
import { probeContract } from "../../lib/contracts/probe.ts";
import { readContract } from "../../lib/contracts/read.ts";
import { packagePath } from "../../lib/package-root.ts";
import type { Contract } from "../../lib/runtime/contract.ts";
import type { ArgvCall, JsonCall } from "../../lib/runtime/decision.ts";

/** A strict tool with a model's runs at it, and the right call for each of their mistakes. */
export interface Subject {
  name: string;
  command: [string, string];
  mcp?: boolean;
  calls: string;
  rightCalls: string;
}

function ownTool(name: string, mcp = false): Subject {
  const file = (base: string): string => packagePath("bench", "tools", name, base);
  const command: Subject["command"] = [process.execPath, file(`${name}.js`)];
  return { name, command, mcp, calls: file("calls.jsonl"), rightCalls: file("right-calls.jsonl") };
}

export const SUBJECTS: Subject[] = [
  {
    name: "tracker",
    command: ["python3", packagePath("examples", "tracker", "tracker")],
    calls: packagePath("examples", "tracker", "calls.jsonl"),
    rightCalls: packagePath("bench", "proposals", "right-calls.jsonl"),
  },
  ownTool("stowage"),
  ownTool("maitre", true),
  ownTool("motorpool"),
  ownTool("cellarman"),
  ownTool("hopper"),
  ownTool("watchpost", true),
  ownTool("lightbox"),
  ownTool("belay"),
  ownTool("upkeep", true),
  ownTool("depot"),
  ownTool("finroom"),
  ownTool("plenary", true),
  ownTool("motectl"),
];

/** `state` is the stored data; null stands for the seed. */
export interface Outcome {
  worked: boolean;
  output: string;
  state: string | null;
}

export interface Driver {
  contract: Contract;
  run(call: ArgvCall | JsonCall, state: string | null): Promise<Outcome>;
  close(): Promise<void>;
}

type Caller = Omit<Driver, "run"> & { call(call: ArgvCall | JsonCall): Promise<Omit<Outcome, "state">> };

async function programCaller({ name, command }: Subject, env: Record<string, string>): Promise<Caller> {
  const { contract } = await probeContract(command, { tool: name });
  return {
    contract,
    async call(call) {
      const args = "argv" in call ? call.argv.slice(1) : [];
      const options = { env: { ...process.env, ...env }, encoding: "utf8" } as const;
      const { status, stdout, stderr, error } = spawnSync(command[0], [command[1], ...args], options);
      if (error) throw error;
      return { worked: status === 0, output: stdout + stderr };
    },
    close: async () => {},
  };
}

async function serverCaller({ name, command }: Subject, env: Record<string, string>): Promise<Caller> {
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(new StdioClientTransport({ command: command[0], args: [command[1]], env }));
  const text = JSON.stringify(await client.listTools());
  return {
    contract: readContract(name, [{ name: "tools-list.json", text }]),
    async call(call) {
      if (!("tool" in call) || !isObject(call.input)) return { worked: false, output: "" };
      const result = await client.callTool({ name: call.tool.slice(name.length + 1), arguments: call.input });
      return { worked: !result.isError, output: JSON.stringify(result.content) };
    },
    close: () => client.close(),
  };
}

/** Runs calls against any stored data. The tools are deterministic, so that each is run once. */
export async function openDriver(subject: Subject, folder: string): Promise<Driver> {
  const file = join(folder, `${subject.name}.json`);
  const caller = await (subject.mcp ? serverCaller : programCaller)(subject, {
    STORE: file,
    TRACKER_DB: file,
  });
  const known = new Map<string, Outcome>();
  const run = async (call: ArgvCall | JsonCall, state: string | null): Promise<Outcome> => {
    const key = JSON.stringify([call, state]);
    const seen = known.get(key);
    if (seen) return seen;
    if (state === null) rmSync(file, { force: true });
    else writeFileSync(file, state);
    const result = await caller.call(call);
    const outcome = { ...result, state: existsSync(file) ? readFileSync(file, "utf8") : null };
    known.set(key, outcome);
    return outcome;
  };
  return { contract: caller.contract, run, close: caller.close };
}
