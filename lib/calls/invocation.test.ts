import { expect, test } from "vitest";
import { shellInvocations } from "./invocation.ts";

const argvs = (line) => shellInvocations(line).map((invocation) => invocation.argv);

test("finds each program of a line, in source order", () => {
  expect(
    argvs("cd /a && X=1 gh pr view $(git rev-parse HEAD) 2>&1 | head -3").map((argv) => argv[0]),
  ).toEqual(["cd", "gh", "git", "head"]);
  expect(argvs("for i in 1 2; do if true; then gh issue view $i; fi; done")).toEqual([
    ["true"],
    ["gh", "issue", "view", "$i"],
  ]);
});

test("a program in a redirection runs once", () => {
  expect(argvs("echo a > $(mktemp) <<< `date`")).toEqual([["echo", "a"], ["mktemp"], ["date"]]);
});

test("looks through launchers and nested shells", () => {
  expect(argvs(`env A=1 timeout -k 2 30 bash -lc 'npx -y vite build --out "a b"'`)).toEqual([
    ["vite", "build", "--out", "a b"],
  ]);
});

test("marks the words that only the shell can resolve", () => {
  const [invocation] = shellInvocations(`/bin/ls '$a' "$b" *.ts ~/c "d" {e,f}`);
  expect(invocation).toMatchObject({ tool: "ls", expanding: [2, 3, 4, 6] });
});

test.each([
  ["python3 -u tools/ship.py --env prod", "ship.py"],
  ["uv run python -m pytest --json", "pytest"],
  ["node bin/zap list", "zap"],
  ["bash deploy.sh -c 3", "deploy.sh"],
  ["bash -e deploy.sh -c 'gh pr list'", "bash"],
  ["bash -euo pipefail -c 'gh pr list'", "gh"],
  ["bash --login -c -e 'gh pr list' name", "gh"],
  ["python3 /tmp/once.py", "python3"],
  ["python3 -c 'print(1)' x", "python3"],
  ["python3 --bogus ship.py x", "python3"],
  ["bun install left-pad", "bun"],
  ['node "$script" x', "node"],
])("the tool of %s is %s", (line, tool) => {
  expect(shellInvocations(line).map((invocation) => invocation.tool)).toEqual([tool]);
});
