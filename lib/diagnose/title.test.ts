import { expect, test } from "vitest";
import { KINDS } from "./mistake.ts";
import { patternTitle } from "./title.ts";

function title(kind, place, fields = {}) {
  const [tool, ...words] = place.split(" ");
  const blank = { param: "", token: null, replacement: null, detail: null };
  return patternTitle({ kind, tool, command: words.join(" "), ...blank, ...fields });
}

test.each([
  [
    "unknown_flag",
    "desk list",
    { token: "--status", replacement: "--state" },
    "desk list has no flag `--status`; a retry used `--state`",
  ],
  ["unknown_flag", "npm run", { token: "--write" }, "A script that npm run starts has no flag `--write`"],
  ["unknown_command", "go", { token: "go", wrong: "go build" }, "The shell cannot find the program `go`"],
  ["unknown_command", "go", { token: "go", wrong: "go go build" }, "go has no command `go`"],
  ["unknown_param", "curl", { token: "name" }, "A server that curl calls has no parameter `name`"],
  [
    "other",
    "status",
    { token: "status", detail: "read-only variable status" },
    "A line sets the shell's read-only variable `status`",
  ],
  ["unknown_command", "npm", { token: "test" }, "npm has no script `test`"],
  [
    "unknown_param",
    "fs read",
    { token: "files.0.path", replacement: "files.0.file" },
    "fs read has no parameter `files.*.path`; a retry used `files.*.file`",
  ],
  [
    "invalid_value",
    "desk list",
    { param: "--state", token: "Done", detail: "done", replacement: "closed" },
    "desk list does not take --state `Done`; a retry used `closed`",
  ],
  [
    "invalid_value",
    "desk view",
    { param: "#1", token: "12", detail: "number", replacement: "ENG-7" },
    "desk view does not take `12`",
  ],
  [
    "wrong_type",
    "fs read",
    { param: "files.*.n", token: "files.0.n", detail: "string" },
    "fs read does not take text for `files.*.n`",
  ],
  [
    "wrong_type",
    "desk add",
    { param: "priority", token: "priority", detail: "high" },
    "desk add does not take `high` for priority",
  ],
  [
    "missing_required",
    "desk add",
    { param: "--title", token: "--title", detail: "no value" },
    "desk add needs a value after `--title`",
  ],
  [
    "escaping",
    "gh api",
    { detail: "unquoted ?" },
    "The shell reads an unquoted `?` for gh api as a file pattern",
  ],
  [
    "wrong_type",
    "fs read",
    { param: "n", detail: "string", replacement: "5", told: { expected: "integer" } },
    "fs read needs a whole number for `n`, not text",
  ],
  [
    "wrong_type",
    "fs read",
    { param: "n", detail: "string", told: { expected: "[]string" } },
    "fs read needs `[]string` for `n`, not text",
  ],
  [
    "wrong_type",
    "fs read",
    { param: "n", detail: "array", replacement: "5", wrong: "read {}" },
    "fs read does not take a list for `n`; a retry used `5`",
  ],
  [
    "wrong_type",
    "agent lock",
    { param: "door", detail: "string", replacement: '["left"]', wrong: 'lock {"door":"left"}' },
    "The agent's tool lock needs a list for `door`, not text",
  ],
  ["unknown_tool", "mcp", { token: "lsit", wrong: "lsit {}" }, "The MCP server has no tool `lsit`"],
  ["unknown_flag", "agent login", { token: "-x", wrong: "agent login -x" }, "agent login has no flag `-x`"],
  ["unknown_param", "fetch fetch", { token: "uri" }, "fetch has no parameter `uri`"],
  [
    "unknown_command",
    "git",
    { token: "stauts", told: { suggestion: "status" } },
    "git has no command `stauts`; it suggests `status`",
  ],
  [
    "unknown_command",
    "desk issue",
    { token: "add", replacement: "issue add" },
    "desk issue has no command `add`",
  ],
  [
    "invalid_value",
    "desk list",
    { param: "--sort", token: "age", told: { allowed: ["id", "name", "size"] } },
    "desk list does not take --sort `age`; it takes `id`, `name` or `size`",
  ],
  [
    "unknown_param",
    "api.example POST /graphql",
    { token: "nick" },
    "The GraphQL schema of api.example has no `nick` where it is used",
  ],
  ["other", "gh api", { detail: "jq syntax" }, "gh api is given a jq filter that does not compile"],
  ["other", "git push", { detail: "fatal: no upstream" }, "git push fails with `fatal: no upstream`"],
])("%s of %s with %j", (kind, place, fields, expected) => {
  expect(title(kind, place, fields)).toBe(expected);
});

test("a pattern with no evidence left still gets a sentence", () => {
  for (const kind of KINDS) {
    expect(title(kind, "desk list")).toMatch(/desk list/);
    expect(title(kind, "desk list")).not.toMatch(/null|undefined|``|^desk list$/);
  }
});
