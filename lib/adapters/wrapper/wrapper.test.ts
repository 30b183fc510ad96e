import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { joinWords } from "../../calls/quote.ts";
import { run, sancho, sanchoBin, start, tempDir } from "../../testing/cli.ts";
import { bundleFile, bundleOf, program, spooled } from "../../testing/enforce.ts";
import { onPath } from "./find-program.ts";

const contract = { form: "argv", commands: [{ path: "list", safeToRepeat: true }, { path: "create" }] };
const RULES = [
  { type: "alias", of: "param", from: "--status", to: "--state" },
  { type: "reject", param: "--sort", message: "There is no sorting." },
  { type: "hint", command: "create", contains: "no team", advice: "Add --team." },
  { type: "retry", contains: "busy", attempts: 3, delayMs: 1 },
];
const bundle = bundleFile(
  bundleOf(
    RULES.map((rule) => ({ tool: "todo", ...rule })),
    { tools: [{ name: "todo", contract }] },
  ),
);

function setUp(script) {
  const folder = tempDir();
  program(folder, "todo", script);
  const options = {
    cwd: folder,
    env: { PATH: `${folder}:${process.env.PATH}`, SANCHO_HOME: join(folder, "home") },
  };
  const words = [sanchoBin, "exec", "--bundle", bundle, "--", "todo"];
  const line = joinWords([process.execPath, ...words]);
  return {
    folder,
    options,
    line,
    exec: (args, input) => run(process.execPath, [...words, ...args], { ...options, input }),
    start: (...args) => start(process.execPath, [...words, ...args], options),
    bash: (text) => run("bash", ["-c", text.replaceAll("TODO", line)], options),
    records: () => spooled(options.env.SANCHO_HOME),
  };
}

describe("exec", () => {
  test("runs the corrected call, says so on stderr, and records it under the printed id", async () => {
    const todo = setUp('printf "%s|" "$@"; cat');
    const { code, stdout, stderr } = await todo.exec(["list", "--status", "$(x) y", "--json"], "input");
    expect([code, stdout]).toEqual([0, "list|--state|$(x) y|--json|input"]);
    const [record] = await todo.records();
    expect(record).toMatchObject({ adapter: "wrapper", outcome: "rewrite", result: { status: "ok" } });
    expect(stderr).toMatch(new RegExp(`^[^\n]*--state[^\n]*decision ${record.id}]\n$`));
  });

  test("a secret is redacted whether the call works, or only its error shows it to be one", async () => {
    const todo = setUp('[ $1 = list ] || { echo "password=$2" >&2; exit 1; }');
    await todo.exec(["list", "--status", "open", "--password", "hunter2-pass"]);
    await todo.exec(["create", "hunter2-pass"]);
    const records = await todo.records();
    expect(records.map(({ result }) => result.status)).toEqual(["ok", "failed"]);
    expect(JSON.stringify(records)).not.toContain("hunter2");
  });

  test("a refused call does not run", async () => {
    const todo = setUp("echo ran");
    expect(await todo.exec(["list", "--sort", "x"])).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("There is no sorting."),
    });
    expect(await todo.records()).toMatchObject([{ outcome: "reject" }]);
  });

  test("a failure keeps its text and exit code, and gains only a hint", async () => {
    const todo = setUp('echo "no team" >/dev/stderr; exit 7');
    const hinted = await todo.exec(["create"]);
    expect(hinted).toMatchObject({ code: 7, stderr: expect.stringMatching(/^no team\n.*Add --team\./) });
    expect((await todo.exec(["list"])).stderr).toBe("no team\n");
    const [first] = await todo.records();
    expect(first).toMatchObject({
      steps: [{ layer: "execute", rule: "r3" }],
      result: { exitCode: 7, output: "no team\n" },
    });
  });

  test.runIf(process.platform === "linux")(
    "a pipe is used again, unless a daemon still holds it",
    async () => {
      const todo = setUp(`stat -Lc %i /dev/stderr
      case $1 in daemon) (until [ -e go ]; do sleep 0.05; done; echo late >&2; touch done) >/dev/null & ;; esac
      case $1 in meanwhile) touch go; until [ -e done ]; do sleep 0.05; done ;; esac`);
      const pipes = tempDir();
      const { stdout } = await todo.bash(`export TMPDIR=${joinWords([pipes])}
      TODO list 2>first; TODO list 2>second; TODO daemon 2>third; TODO meanwhile 2>fourth`);
      const [first, second, third, fourth] = stdout.split("\n");
      expect([second, third]).toEqual([first, first]);
      expect(fourth).not.toBe(first);
      expect(readFileSync(join(todo.folder, "fourth"), "utf8")).toBe("");
      expect(readdirSync(pipes)).toHaveLength(1);
    },
  );

  test.runIf(process.platform === "linux")(
    "a program that cannot start leaves no pipe of its own behind",
    async () => {
      const pipes = tempDir();
      const exec = ["exec", "--bundle", bundle, "--", join(pipes, "todo"), "list"];
      expect((await sancho(exec, { env: { TMPDIR: pipes, SANCHO_HOME: tempDir() } })).code).toBe(127);
      expect(readdirSync(pipes).filter((name) => !name.endsWith(".pipe"))).toEqual([]);
    },
  );

  test("repeats only what is safe, each time with the same input, within the bound", async () => {
    const todo = setUp('cat >>"$1.log"; echo busy >&2; exit 1');
    await Promise.all([todo.exec(["list"], "a"), todo.exec(["create"], "a")]);
    expect(["list.log", "create.log"].map((name) => readFileSync(join(todo.folder, name), "utf8"))).toEqual([
      "aaa",
      "a",
    ]);
  });

  test("leaves a shell loop its input, and keeps joined streams and substitutions whole", async () => {
    const todo = setUp('echo "$2"; echo two >&2; cat "$3"');
    const { stdout } = await todo.bash(
      'printf "a\\nb\\n" | while read id; do TODO list $id <(echo three) 2>&1; done',
    );
    expect(stdout).toBe("a\ntwo\nthree\nb\ntwo\nthree\n");
  });

  test.runIf(process.platform === "linux")(
    "takes none of an input that its caller reads on from",
    async () => {
      const { options, line } = setUp("true");
      const script = `read a; ${line} list; read b; echo $a $b
      echo file >in; exec 3<in 4< <(echo pipe); ${line} list <&3; ${line} list <&4; cat <&3; cat <&4`;
      expect((await run("bash", ["--norc", "-c", script], { ...options, input: "a\nb\n" })).stdout).toBe(
        "a b\nfile\npipe\n",
      );
    },
  );

  test.runIf(process.platform === "linux")(
    "with files for its streams, it still repeats and hints",
    async () => {
      const todo = setUp('[ -f /dev/stdin ] && [ -f /dev/stdout ] && cat; echo "busy, no team" >&2; exit 1');
      const { stdout } = await todo.bash(
        "echo a >in; echo old >out; TODO list <in >>out 2>&1; TODO create <in >>out 2>&1; cat out",
      );
      expect(stdout.match(/^a$/gm)).toHaveLength(4);
      expect(stdout).toContain("Add --team.");
      expect((await todo.records()).at(-1).result.output).toBe("a\nbusy, no team\n");
    },
  );

  test("passes a signal in, and dies of the signal that the program died of", async () => {
    const trapping = setUp('trap "exit 42" TERM; echo ready; while :; do sleep 0.1; done').start("create");
    await vi.waitFor(() => expect(trapping.output.stdout).toBe("ready\n"), 30_000);
    trapping.child.kill("SIGTERM");
    expect((await trapping.done).code).toBe(42);
    expect((await setUp("kill -HUP $$").exec(["create"])).signal).toBe("SIGHUP");
  });

  test("neither waits for a daemon nor cuts it off", async () => {
    const todo = setUp(
      "(for _ in $(seq 300); do [ -e go ] && break; sleep 0.1; done; echo late >&2; touch survived) >/dev/null &",
    );
    const { stderr } = await todo.bash("TODO create; touch go");
    expect(stderr).toBe("late\n");
    await vi.waitFor(() => expect(existsSync(join(todo.folder, "survived"))).toBe(true), 10_000);
  });

  test.runIf(process.platform === "linux" && onPath("script").length > 0)(
    "on a terminal the program has one, and hints still work",
    async () => {
      const todo = setUp('[ -t 0 ] && [ -t 1 ] && [ -t 2 ] && echo terminal; echo "no team" >&2; exit 3');
      const onTerminal = (verb) =>
        start("script", ["-qec", `${todo.line} ${verb}`, "/dev/null"], todo.options).done;
      expect(await onTerminal("create")).toMatchObject({
        code: 3,
        stdout: expect.stringMatching(/terminal.*Add --team/s),
      });
      const timed = start(
        "script",
        ["-qec", `timeout 60 ${todo.line} create; echo $?`, "/dev/null"],
        todo.options,
      );
      expect((await timed.done).stdout).toBe("terminal\r\nno team\r\n3\r\n");
      expect(await onTerminal("other")).toMatchObject({
        code: 3,
        stdout: expect.stringContaining("terminal"),
      });
    },
  );

  test("with no bundle the call passes, and check fails", async () => {
    const words = ["--bundle", join(tempDir(), "none.json"), "--", "echo", "hi"];
    expect(await sancho(["exec", ...words])).toMatchObject({
      code: 0,
      stdout: "hi\n",
      stderr: expect.stringContaining("unchecked"),
    });
    expect(await sancho(["check", ...words])).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("does not exist"),
    });
  });

  test.each([
    [["exec", "--bundle", bundle, "--", "no-such-program"], 127],
    [["exec", "--bundle", bundle, "echo"], 2],
    [["exec", "--bundle", "", "--", "echo"], 2],
    [["check", "--bundle", bundle, "--tool", "a/b", "--input", "{"], 2],
    [["--json", "check", "--bundle", bundle, "--bogus"], 2],
  ])("%j exits with %i and one sentence", async (args, code) => {
    expect(await sancho(args)).toMatchObject({
      code,
      stdout: "",
      stderr: expect.stringMatching(/^sancho: .*\n(Usage|$)/),
    });
  });
});

describe("shim", () => {
  async function shimmed() {
    const todo = setUp('echo "real $*"');
    const [shims, stubs] = [tempDir(), tempDir()];
    const shim = (verb, dir = shims) =>
      sancho(["shim", verb, "todo", "--bundle", bundle, "--dir", dir], todo.options);
    await shim("install");
    const call = (...folders) =>
      run("sh", ["-c", "todo list --status x"], {
        env: { PATH: [shims, ...folders, process.env.PATH].join(":") },
      });
    return { ...todo, shims, stubs, shim, call };
  }

  test("enforces under the program's name, until it is uninstalled", async () => {
    const { call, shim, folder } = await shimmed();
    expect((await call(folder)).stdout).toBe("real list --state x\n");
    await shim("uninstall");
    expect((await call(folder)).stdout).toBe("real list --status x\n");
  });

  test("never calls itself, directly or through a stub that searches PATH", async () => {
    const { call, folder, shims, stubs } = await shimmed();
    expect((await call(shims)).code).toBe(127);
    program(stubs, "todo", 'exec todo "$@"');
    expect((await call(stubs, folder)).stdout).toBe("real list --state x\n");
  });

  test("never replaces or removes a real program", async () => {
    const { shim, folder } = await shimmed();
    for (const verb of ["install", "uninstall"]) expect((await shim(verb, folder)).code).toBe(1);
    expect(readFileSync(join(folder, "todo"), "utf8")).toContain("real");
  });

  test("runs the real program when Sancho has gone", async () => {
    const { call, folder, shims } = await shimmed();
    program(
      shims,
      "todo",
      readFileSync(join(shims, "todo"), "utf8")
        .replace("#!/bin/sh\n", "")
        .replaceAll("sancho.cjs", "gone.cjs"),
    );
    expect(await call(folder)).toMatchObject({
      stdout: "real list --status x\n",
      stderr: expect.stringContaining("unchecked"),
    });
  });
});
