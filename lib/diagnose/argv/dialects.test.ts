import { expect, test } from "vitest";
import { diagnose, shell, verdict } from "../../testing/diagnosis.ts";
import { ARGV_ERRORS } from "../../testing/errors.ts";

test.for(ARGV_ERRORS)("%s", ([line, output, expected]) => {
  expect(verdict(shell(line, output))).toBe(expected);
});

// biome-ignore format: a table
test.for([
  ["cat build.log", "make: unrecognized option '--fast'", 0],
  ["grep -h -e --fast build.log", "error: unknown option '--fast'", 0],
  ["tail -n 9 build.log | sort", "kiln: invalid option -- 'n'", 0],
  ["gh run view 7 --log-failed", "test\tRun\terror: missing required argument 'id'", 0],
  ["docker logs web", "Error: Missing option '--port'.", 0],
  ["npm test", "error: missing required argument 'id'\n1 failing", 1],
  ["go test -race .", "go: -race requires cgo", 2],
  ["go build -o /tmp/k . && /tmp/k stauts", 'unknown command "stauts" for "k"', 1],
  ["./deploy.sh", "./deploy.sh: line 4: helm: command not found", 127],
  ["make", "gcc: error: unrecognized command-line option '-fzip'", 2],
  ["kiln --version", "bash: kiln: command not found", 127],
  ["./kiln --bogus", "error: unknown option '--bogus'", 1],
  ["kiln fire --plan p.txt", "Error: Invalid value for '--plan': Path 'p.txt' does not exist.", 2],
  ["kiln login --token abc", "Error: invalid token abc", 1],
  ["kiln fire --help", "Usage: kiln fire\n  --glaze is required\n  --hours must be a number", 0],
])("%s is no mistake", ([line, output, exitCode]) => {
  expect(verdict(shell(line, output, exitCode))).toBe("");
});

test("keeps the choices and the suggestion as printed", () => {
  const output =
    "error: invalid value 'jsn' for '-o, --out <OUT>'\n  [possible values: json, text]\n\n  tip: a similar value exists: 'json'";
  expect(diagnose([shell("kiln log -o jsn", output)])[0].mistakes).toMatchObject([
    { param: "-o", allowed: ["json", "text"], suggestion: "json", fingerprint: { param: "--out" } },
  ]);
});

test("blames the program that complained, behind a pipe that hides the exit code", () => {
  const line = "cd a && sort -x f | timeout 5 kiln list -x 2>&1 | head";
  const [{ main, command }] = diagnose([shell(line, "kiln list: invalid option -- 'x'", 0)]);
  expect([main.tool, command]).toEqual(["kiln", "list"]);
});
