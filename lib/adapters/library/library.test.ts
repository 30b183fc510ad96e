import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { buildSchema } from "graphql";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { buildLibrary } from "../../../scripts/build-library.ts";
import { packagePath } from "../../package-root.ts";
import { cleanEnv, run, start, tempDir } from "../../testing/cli.ts";
import { bundleOf, spooled, TAG } from "../../testing/enforce.ts";
import { hasShared, sharedPath } from "../../testing/shared.ts";
import { guardedGraphql } from "./graphql.ts";
import { loadGuard } from "./index.ts";

// The package as it is laid out when built, so that the examples find `sancho/runtime` through its real exports.
const root = tempDir();
const examples = join(root, "guards");
beforeAll(async () => {
  cpSync(packagePath("package.json"), join(root, "package.json"));
  cpSync(packagePath("examples/guards"), examples, { recursive: true });
  await buildLibrary(join(root, "dist/runtime"));
});

const node = (args, options) => run(process.execPath, args, { cwd: examples, ...options });

describe("the examples", () => {
  test.each(["commander.js", "yargs.js", "parse-args.js"])("%s", async (file) => {
    const [mended, refused] = await Promise.all([
      node([file, "list", "--status", "Done"]),
      node([file, "list", "--sort", "priority"]),
    ]);
    expect(mended).toMatchObject({
      code: 0,
      stdout: '{"state":"completed"}\n',
      stderr: expect.stringMatching(TAG),
    });
    expect(refused).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(/created.*updated/) });
  });

  test("a parser's own refusal gets its hint, and is recorded", async () => {
    const home = tempDir();
    const { stderr } = await node(["commander.js", "list", "--state", "everything"], {
      env: { SANCHO_HOME: home },
    });
    expect(stderr).toContain("Leave --state out");
    expect(await spooled(home)).toMatchObject([
      { adapter: "library", result: { exitCode: 1, output: expect.stringContaining("is invalid") } },
    ]);
  });

  test("mcp-server.js", async () => {
    const client = new Client(
      { name: "test", version: "1" },
      { versionNegotiation: { mode: { pin: "2026-07-28" } } },
    );
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [join(examples, "mcp-server.js")],
        env: cleanEnv(),
      }),
    );
    onTestFinished(() => client.close());
    const call = (input) => client.callTool({ name: "list_tasks", arguments: input });
    expect((await call({ status: "Done" })).content[0].text).toBe('{"state":"completed"}');
    expect(await call({ state: "open", sort: "priority" })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining("cannot be sorted") }],
    });
  });

  test.each(["express.js", "hono.js"])("%s", async (file) => {
    const { child, output } = start(process.execPath, [file], { cwd: examples, env: { PORT: "0" } });
    onTestFinished(() => child.kill());
    await vi.waitFor(() => expect(output.stdout + output.stderr).toMatch(/^http:.*\n/), 30_000);
    const url = output.stdout.trim();
    const listed = await fetch(`${url}/tasks?status=Done&q=a%26b`);
    expect([await listed.json(), listed.headers.get("sancho-note")]).toEqual([
      { state: "completed", q: "a&b" },
      expect.stringMatching(TAG),
    ]);
    const patch = (body) =>
      fetch(`${url}/tasks/7`, {
        method: "PATCH",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
      }).then((response) => response.json());
    expect(await patch({ status: "done", labels: "bug" })).toEqual({
      id: "7",
      state: "completed",
      labels: ["bug"],
    });
    expect(await patch({ state: "open" })).toEqual({ id: "7", state: "open" });
    const refused = await fetch(`${url}/tasks?sort=priority`);
    expect([refused.status, (await refused.json()).error]).toEqual([
      400,
      expect.stringMatching(/created.*updated/),
    ]);
  });

  test("the Next.js route", async () => {
    const script = `const { NextRequest } = require("next/server");
      import("./app/api/tasks/route.js").then(({ GET }) => GET(new NextRequest("http://app.test/api/tasks?status=Done")))
        .then((response) => response.text()).then(console.log)`;
    expect((await node(["-e", script], { cwd: join(examples, "next") })).stdout).toBe(
      '{"state":"completed"}\n',
    );
  });

  test("graphql.js", async () => {
    const ask = async (...args) => JSON.parse((await node(["graphql.js", ...args])).stdout);
    const [inline, variable, refused] = await Promise.all([
      ask("{ tasks(status: Done) }"),
      ask("query ($s: State) { tasks(state: $s) }", '{"s":"Done"}'),
      ask("{ tasks(orderBy: priority) }"),
    ]);
    for (const result of [inline, variable])
      expect(result).toEqual({
        data: { tasks: '{"state":"completed"}' },
        extensions: { sancho: expect.stringMatching(TAG) },
      });
    expect(refused).toEqual({ errors: [{ message: expect.stringMatching(/created.*updated/) }] });
  });
});

test.skipIf(!hasShared)(
  "with Linear's schema from ../shared, what it lacks is refused with the valid choices",
  async () => {
    const schema = buildSchema(readFileSync(sharedPath("contracts/linear-graphql/schema.graphql"), "utf8"));
    const guard = await loadGuard(bundleOf([]), { record: false });
    const refusal = async (source, variableValues) =>
      (await guardedGraphql(guard, "linear", { schema, source, variableValues })).errors[0].message;
    expect(await refusal("{ issues(orderBy: priority) { nodes { id } } }")).toMatch(
      /rejected.*createdAt.*updatedAt/,
    );
    const filter = { state: { id: { or: [] } } };
    expect(
      await refusal("query ($filter: IssueFilter) { issues(filter: $filter) { nodes { id } } }", { filter }),
    ).toMatch(/rejected.*\beq\b/);
  },
);

test("packed by itself, it installs, type-checks with no other types, and loads from CommonJS", async () => {
  // Outside the checkout, whose own packages would hide a missing dependency.
  const project = mkdtempSync(join(tmpdir(), "sancho-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  const npm = (...args) =>
    run("npm", [...args, "--offline", "--no-audit", "--no-update-notifier"], { cwd: project });
  writeFileSync(join(project, "package.json"), '{"private": true}');
  const tarball = (await npm("pack", join(root, "dist/runtime"))).stdout.trim();
  expect(await npm("install", `./${tarball}`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("added 1 package"),
  });

  writeFileSync(
    join(project, "consumer.mts"),
    `import { decide, loadGuard, readBundle } from "sancho-runtime";
    export const argv: string[] = decide(readBundle("{}"), { argv: ["todo"] }).argv;
    // @ts-expect-error A command line has no input.
    decide(readBundle("{}"), { argv: ["todo"] }).input;
    export const GET = (await loadGuard("rules.json")).handler("api", (request: Request) => new Response(request.url));`,
  );
  const flags = [
    "--ignoreConfig",
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--listFiles",
  ];
  const checked = await node([packagePath("node_modules/typescript/bin/tsc"), ...flags, "consumer.mts"], {
    cwd: project,
  });
  expect(
    checked.stdout
      .split("\n")
      .filter((line) => !/^$|\/lib\.[\w.]+$|\/sancho-runtime\/.*ts$|consumer\.mts$/.test(line)),
  ).toEqual([]);
  expect(checked.code).toBe(0);

  const script = `const { decide } = require("sancho-runtime");
    console.log(decide(require(process.argv[1]), { line: "todo --status done" }).line)`;
  expect((await node(["-e", script, join(examples, "rules.json")], { cwd: project })).stdout).toBe(
    "todo --state completed\n",
  );
});
