import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { drainSpool } from "../adapters/spool.ts";
import { tempDir } from "./cli.ts";

export function bundleOf(
  rules,
  { tools = [...new Set(rules.map(({ tool }) => tool))].map((name) => ({ name })), ...rest } = {},
) {
  const numbered = rules.map((rule, at) => ({ id: `r${at + 1}`, revision: 1, ...rule }));
  return { format: 1, catalog: "tests", release: 1, tools, rules: numbered, ...rest };
}

export function bundleFile(bundle, path = join(tempDir(), "rules.json")) {
  writeFileSync(path, JSON.stringify(bundle));
  return path;
}

/** Writes a shell script called `name` into `folder`. */
export function program(folder, name, script) {
  writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return join(folder, name);
}

/** Takes the decisions out of a home's spool. */
export async function spooled(home) {
  const records = [];
  await drainSpool(home, async (batch) => void records.push(...batch));
  return records;
}

/** Serves on loopback until the test ends. */
export async function listen(handler, port = 0) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(port, "127.0.0.1", resolve));
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, port: server.address().port, close };
}

export const TAG = /\[release \d+, decision [\w-]+\]/;

/** An MCP server that answers each request with the line that it received. */
export const ECHO_SERVER = [
  process.execPath,
  "-e",
  `require("readline").createInterface(process.stdin).on("line", (text) =>
    console.log(JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(text).id, result: { content: [{ type: "text", text }] } })))`,
];
