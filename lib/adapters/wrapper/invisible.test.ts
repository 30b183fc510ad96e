// Each situation runs bare and behind each adapter, and must give the same bytes, exit code and files.
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { joinWords } from "../../calls/quote.ts";
import { run, sanchoBin, tempDir } from "../../testing/cli.ts";
import { bundleFile, bundleOf, program } from "../../testing/enforce.ts";
import { realProgram } from "./find-program.ts";
import { installShim } from "./shim.ts";

// `todo` is bash under another name: a real binary, which can be told to do anything.
const TOOLS = ["todo", "make", "git", "printenv"];
const bundle = bundleFile(bundleOf(TOOLS.map((tool) => ({ tool, type: "ignore", param: "--never" }))));
const real = tempDir();
const sancho = [process.execPath, sanchoBin];

function shims(handOver, edit = (script) => script) {
  const folder = tempDir();
  for (const tool of TOOLS) {
    const path = installShim(folder, tool, sancho, ["--bundle", bundle], handOver);
    writeFileSync(path, edit(readFileSync(path, "utf8")));
  }
  return { folder, prefix: "" };
}

const until = (file) => `until [ -s ${file} ]; do sleep 0.02; done`;

/** A name, a bash script in which RUN stands before the program, what it must print, and who cannot keep it. */
const SITUATIONS = [
  [
    "streams, exit codes and the program's own name",
    `printf 'a\\0\\377' | RUN todo -c 'cat; echo $0 >&2; printf "no end" >&2; exit 7' >out 2>err; echo $?
     RUN todo -c 'echo 1; echo 2 >&2; echo 3 >&3; echo 4' >joined 2>&1 3>&2
     RUN todo -c yes | head -n 1; echo \${PIPESTATUS[0]}
     echo a >a; echo b >b; RUN git diff --quiet --no-index a b; echo $?`,
    "7\ny\n141\n1\n",
  ],
  [
    "a file that takes both streams",
    `echo a >own; ulimit -f 100; RUN todo -c 'cat own' >>own 2>&1; echo $?`,
    "1\n",
  ],
  [
    "signals that do not stop it",
    `RUN todo -c 'trap "echo winch" WINCH; trap "echo abort; exit" ABRT; echo >../up; while :; do sleep 0.02; done' >../said &
     ${until("../up")}; kill -WINCH $!; ${until("../said")}; kill -ABRT $!; wait $!; cat ../said`,
    "winch\nabort\n",
  ],
  [
    "descriptors above 2",
    `echo in >in; RUN todo -c 'echo a >&3; echo b >&4; cat - $0 <&7; echo c >&42; ls /dev/fd/ >open' <(echo sub) 3>three 4>&1 7<in 42>high | cat`,
    "b\nin\nsub\n",
  ],
  [
    "make within make, with its jobserver",
    `mkdir sub; printf 'all:\\n\\t+@cd sub && make -s\\n' >Makefile
     printf 'all: a b\\na:\\n\\t@echo >a; ${until("b")}\\nb:\\n\\t@echo >b; ${until("a")}; echo both\\n' >sub/Makefile
     MAKEFLAGS=-j2 timeout 60 RUN make -s`,
    "both\n",
  ],
  [
    "a program that calls itself with the same words",
    `export again='[ \${#N} = 2 ] && echo $0 || N=x$N todo -c "$again"'; RUN todo -c "$again"`,
    "todo\n",
  ],
  [
    "arguments and variables of any bytes",
    `env 'a.b-c=1' 9=nine $'RAW=\\xff\\xfe' LC_ALL=xx_XX PS1=p RUN printenv a.b-c 9 RAW LC_ALL PS1 >variables; echo $?
     RUN todo -c 'printf "%s|" "$@"' - $'caf\\xe9\\n' '' "é'" $'\\'\\x80$(x)' $'\\xef\\xbf\\xbd' >arguments`,
    "0\n",
  ],
  [
    "the whole environment",
    `env -i HOME="$HOME" PATH="$PATH" SHLVL=1 'a b=c' RUN printenv | grep -v '^SANCHO_SHIM_TRAIL=' | cut -d= -f1 | sort`,
    "HOME\nPATH\nSHLVL\na b\n",
  ],
  [
    "nohup",
    `nohup RUN todo -c 'echo $$ >/dev/fd/3; ${until("go")}; echo lived' 3>../pid </dev/null & ${until("../pid")}
     kill -HUP $! $(cat ../pid); echo >go; wait $!; echo $?`,
    "lived\n0\n",
  ],
  [
    "SIGKILL",
    `mkfifo ../alive; RUN todo -c 'echo up >&3; exec sleep 50' 3>../alive & disown
     { read up; sleep 1; kill -9 $!; timeout 20 cat; echo $?; } <../alive`,
    "0\n",
  ],
  [
    "the caller's NODE_OPTIONS",
    "NODE_OPTIONS='--require ./missing.js' NODE_DEBUG=module RUN printenv NODE_OPTIONS NODE_DEBUG",
    "--require ./missing.js\nmodule\n",
    ["exec"],
  ],
  [
    "limits and ignored signals",
    `ulimit -Sn 321; trap '' TERM PIPE; RUN todo -c 'ulimit -Sn; trap'`,
    "321\ntrap -- '' SIGPIPE\ntrap -- '' SIGTERM\n",
    ["exec"],
  ],
];

async function outcome(script, { folder, prefix }) {
  const cwd = join(tempDir(), "work");
  mkdirSync(cwd);
  const env = { PATH: [folder, real, process.env.PATH].join(":"), MAKEFLAGS: "" };
  const ended = await run("bash", ["--norc", "-c", script.replaceAll("RUN ", prefix)], { cwd, env });
  const files = readdirSync(cwd, { withFileTypes: true }).filter((entry) => entry.isFile());
  return { ...ended, files: files.map(({ name }) => [name, readFileSync(join(cwd, name), "latin1")]) };
}

describe.runIf(process.platform === "linux" && realProgram("make"))("bare and wrapped", () => {
  symlinkSync(realProgram("bash"), join(real, "todo"));
  const bare = { folder: tempDir(), prefix: "" };
  const untried = join(real, "untried.cjs");
  writeFileSync(untried, 'Object.defineProperty(process.versions, "node", { value: "99.0.0" });');
  const exec = (...node) => ({
    ...bare,
    prefix: `${joinWords([process.execPath, ...node, sanchoBin, "exec", "--bundle", bundle, "--"])} `,
  });
  const ways = {
    exec: exec(),
    "exec on a Node that was not tried": exec("--require", untried),
    shim: shims("terminal"),
    "shim that hands over": shims("always"),
  };

  test.each(SITUATIONS.map(([name, script, stdout, except = []]) => [name, script, stdout, except]))(
    "%s",
    async (_, script, stdout, except) => {
      const expected = await outcome(script, bare);
      expect(expected).toMatchObject({ stdout, stderr: "" });
      for (const [name, way] of Object.entries(ways))
        if (!except.some((start) => name.startsWith(start)))
          expect(await outcome(script, way), name).toEqual(expected);
    },
  );

  test("a shim that finds no /proc still keeps nohup and NODE_OPTIONS", async () => {
    const way = shims("never", (script) => script.replace("-r /proc/", "-r /none/"));
    const script = `trap '' HUP; NODE_OPTIONS=--bad todo -c 'trap; echo $NODE_OPTIONS \${!SANCHO_HELD*}'`;
    expect((await outcome(script, way)).stdout).toBe("trap -- '' SIGHUP\n--bad\n");
  });

  test("on a terminal, or when told to, a shim becomes the program", async () => {
    const folder = tempDir();
    const same = program(folder, "same", `exec todo -c "[ \\$\\$ = $$ ] && echo same || echo child"`);
    const script = `${same}; script -qec ${same} /dev/null </dev/null`;
    expect((await outcome(script, ways.shim)).stdout).toBe("child\nsame\r\n");
    expect((await outcome(same, ways["shim that hands over"])).stdout).toBe("same\n");
  });
});
