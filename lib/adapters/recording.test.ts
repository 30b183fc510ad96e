import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run, sancho, tempDir } from "../testing/cli.ts";
import { bundleFile, bundleOf, ECHO_SERVER, program, spooled } from "../testing/enforce.ts";

const otherTool = bundleFile(bundleOf([{ tool: "other", type: "ignore", param: "--x" }]));
const SOURCES = [
  ["no bundle", []],
  ["a bundle of another tool", ["--bundle", otherTool]],
];
const unruled = { session: "-run 1", release: 0, outcome: "pass" };

test.each(SOURCES)("with %s, a shim records each call in the named folder and session", async (_, flags) => {
  const [bin, shims, folder, home] = [tempDir(), tempDir(), tempDir(), tempDir()];
  program(bin, "todo", '[ "$1" = list ] || { echo "no such verb" >&2; exit 2; }');
  await sancho([
    "shim",
    "install",
    "todo",
    ...flags,
    "--dir",
    shims,
    "--record-in",
    folder,
    "--session=-run 1",
  ]);
  const env = { PATH: `${shims}:${bin}:${process.env.PATH}`, SANCHO_HOME: home };
  expect(await run("sh", ["-c", "todo list; todo ls"], { env })).toMatchObject({
    code: 2,
    stderr: "no such verb\n",
  });
  expect(await spooled(folder)).toMatchObject([
    { ...unruled, call: { argv: ["todo", "list"] }, result: { status: "ok" } },
    { ...unruled, call: { argv: ["todo", "ls"] }, result: { exitCode: 2, output: "no such verb\n" } },
  ]);
  expect(existsSync(join(home, "spool"))).toBe(false);
});

const CALL = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list","arguments":{"a":1}}}\n';

test.each([
  ["ok", ECHO_SERVER],
  ["cancelled", ["sh", "-c", "read call"]],
])("with no bundle, the MCP proxy records a call that ends as %s", async (status, server) => {
  const folder = tempDir();
  await sancho(["mcp", "--tool", "todo", "--record-in", folder, "--session=-run 1", "--", ...server], {
    input: CALL,
  });
  expect(await spooled(folder)).toMatchObject([
    { ...unruled, call: { tool: "todo/list", input: { a: 1 } }, result: { status } },
  ]);
});
