import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { shell, verdict } from "../../testing/diagnosis.ts";

const home = mkdtempSync(join(tmpdir(), "sancho-programs-"));
afterAll(() => rmSync(home, { recursive: true }));
const env = { PATH: process.env.PATH, HOME: home, LC_ALL: "C" };
const bash = (line) => spawnSync("bash", ["-c", `exec 2>&1; ${line}`], { cwd: home, env, encoding: "utf8" });

writeFileSync(join(home, "a.txt"), "one\ntwo\n");
writeFileSync(join(home, "ci.log"), "error: unknown option '-n'\nError: Missing option '--name'.\n");
writeFileSync(
  join(home, "pets.py"),
  `import argparse
top = argparse.ArgumentParser(prog="pets")
add = top.add_subparsers(dest="verb", required=True).add_parser("add")
add.add_argument("size", choices=["small", "large"])
add.add_argument("--age", type=int, required=True)
top.parse_args()`,
);
bash("git init -q && git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m first");

// Each line is run for real, where its program is installed. Those here print alike on Linux and macOS.
test.for([
  ["python3", "python3 pets.py add small --age old", "wrong_type --age"],
  ["python3", "python3 pets.py add huge --age 1", "invalid_value huge size"],
  ["python3", "python3 pets.py adopt small", "unknown_command adopt"],
  ["python3", "python3 pets.py add small", "missing_required --age"],
  ["python3", "python3 pets.py add small --age 1 --name Rex -q", "unknown_flag --name, unknown_flag -q"],
  ["python3", "python3 pets.py add small --age 1 'Rex the dog'", "unexpected_argument Rex the dog"],
  ["python3", "python3 -Z", "unknown_flag -Z"],
  ["python3", "python3 -c", "missing_required -c"],
  ["python3", `python3 -c 'print("a)'`, "escaping"],
  ["python3", "python3 -c 'import absent'", ""],
  ["node", "node --max-memory=5 -e 1", "unknown_flag --max-memory"],
  ["node", "node -e", "missing_required -e"],
  ["git", "git --no-color log", "unknown_flag --no-color"],
  ["git", "git remote list", "unknown_command list"],
  ["git", "git log --pretty=tiny", "invalid_value tiny --pretty"],
  ["git", "git tag --message", "missing_required --message"],
  ["git", "git status --untracked-files=some", "invalid_value some --untracked-files"],
  ["git", "git reset --hard absent", ""],
  ["git", "git checkout absent", ""],
  ["wc", "cat a.txt | wc -y | head", "unknown_flag -y"],
  ["sed", "sed 's/a/b' a.txt", "escaping"],
  ["awk", `awk '{print "a}' a.txt`, "escaping"],
  ["perl", "perl -ne 'print if /(a/' a.txt", "escaping"],
  ["tail", "tail -n few a.txt", "wrong_type -n"],
  ["tail", "tail -n 5 ci.log", ""],
  ["cat", "cat ci.log && test -d absent", ""],
  ["mkdir", "mkdir --recursive x", "unknown_flag --recursive"],
  ["bash", "set -o pipefails", "invalid_value pipefails -o"],
  ["zsh", "zsh -fc 'curl-like https://example.com/a?b=1'", "escaping"],
  ["zsh", "zsh -fc 'echo ==='", "escaping"],
  ["zsh", "zsh -fc 'ls *.absent'", ""],
  ["dash", "dash -c 'absent-program x'", "unknown_command absent-program"],
])("%s: %s", ([program, line, expected], { skip }) => {
  if (bash(`command -v ${program}`).status !== 0) skip();
  const { stdout, status } = bash(line);
  expect(verdict(shell(line, stdout, status)), stdout).toBe(expected);
});
