import { expect, test } from "vitest";
import { diagnose, json, shell } from "../../testing/diagnosis.ts";
import { scriptedCall } from "./scripts.ts";

test.each([
  [
    "import { use } from './kiln/index.ts'; use('fire', { note: `a, {b`, cone: 6, // it's hot\n pots: [1, 2], rack })",
    { tool: "kiln", input: { note: "a, {b", cone: 6, pots: [1, 2], rack: "rack" } },
  ],
  [
    'client.callTool({ name: "fire", arguments: { at: f(1, 2) } })',
    { tool: "mcp", input: { at: "f(1, 2)" } },
  ],
  ['from tools.kiln import call\ncall("fire", {"cone": "6"})', { tool: "kiln", input: { cone: "6" } }],
  ['call("fire", input)', { tool: "mcp", input: null }],
])("reads the call in %s", (script, expected) => {
  expect(scriptedCall("fire", [script])).toEqual({ name: "fire", ...expected });
});

test("a script's mistake has its input, and the rewritten script is its fix", () => {
  const write = (key) =>
    json("Write", { content: `import { call } from "./kiln";\ncall("fire", { ${key}: "POT-12" })` });
  const issues = [
    { code: "invalid_type", expected: "string", received: "undefined", path: ["pot"], message: "Required" },
  ];
  const refusal = `MCP error -32602: Invalid arguments for tool fire: ${JSON.stringify(issues)}`;
  const calls = [
    write("item"),
    shell("node a.js", refusal, 0),
    shell("node b.js"),
    write("pot"),
    shell("node a.js"),
  ];
  expect(diagnose(calls)[1].mistakes).toMatchObject([
    {
      token: "item",
      invocation: { tool: "kiln", input: { item: "POT-12" } },
      fix: { call: "c4", replacement: "pot" },
    },
  ]);
});
