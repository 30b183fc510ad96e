import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { installInstructions } from "./instructions.ts";

const tools = [
  { name: "todo", form: "argv" },
  { name: "my server", form: "json" },
  { name: "api", form: "http" },
];
const ways = (...rules) =>
  installInstructions({ bundle: "https://s.test/b?tool=a&x", key: "K+=", tools, rules });

test("a way is offered only where it enforces a rule, and says what it misses", () => {
  const quote = { tool: "todo", type: "quote", characters: "?" };
  expect(ways(quote).map(({ adapter }) => adapter)).toEqual(["hook", "hook", "hook"]);
  const [wrapper] = ways(quote, { tool: "todo", type: "ignore", param: "--x" });
  expect(wrapper).toMatchObject({
    adapter: "wrapper",
    enforced: 1,
    rules: 2,
    notes: [expect.stringContaining("shell")],
  });
});

test("lines are quoted for the shell, and the proxy widens when a rule needs it", () => {
  const [proxy] = ways({ tool: "my server", type: "alias", of: "param", from: "a", to: "b" });
  expect(proxy.lines).toEqual([
    "sancho mcp --bundle 'https://s.test/b?tool=a&x' --key K+= --tool 'my server' --widen -- COMMAND_OR_URL",
  ]);
});

test("an HTTP server gets the HTTP proxy", () => {
  const [proxy] = ways({ tool: "api", type: "ignore", param: "a" });
  expect(proxy.lines).toEqual([expect.stringMatching(/^sancho proxy .* --tool api --port PORT -- URL$/)]);
});

test("every one of a team's ways sets its address, and keeps a token that is set", () => {
  const ways = installInstructions({
    bundle: "rules.json",
    team: "https://s.test",
    tools: [{ name: "desk", form: "argv" }],
    rules: [{ type: "ignore", tool: "desk", param: "--a" }],
  });
  const [line, ...others] = new Set(ways.map(({ setup }) => setup.at(-1)));
  const script = `${line}; echo "$SANCHO_URL $SANCHO_TOKEN"`;
  expect(String(execFileSync("/bin/sh", ["-c", script], { env: { SANCHO_TOKEN: "mine" } }))).toBe(
    "https://s.test mine\n",
  );
  expect(others).toEqual([]);
});
