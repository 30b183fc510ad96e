import { spawn } from "node:child_process";
import { closeSync, existsSync, fstatSync } from "node:fs";
import type { Writable } from "node:stream";
import { warn } from "../stderr.ts";
import { findProgram } from "./find-program.ts";
import { realPipe } from "./real-pipe.ts";
import { relay } from "./relay.ts";
import { type Ending, forwardSignals, type Signalled } from "./signals.ts";
import { isTerminal, onOwnTerminal } from "./terminal.ts";

export interface Run extends Ending {
  /** The end of the error text; empty where it was not seen. */
  output: string;
  /** Someone asked the program to stop. */
  interrupted: boolean;
}

export interface RunOptions {
  /** `record` reads stderr unless it is a terminal; `rules` reads a terminal too, since a hint or retry needs it. */
  watch: "record" | "rules";
  feed?: (stdin: Writable) => void;
}

type Stdio = "inherit" | "pipe" | "ignore" | number;

/** Descriptors that the arguments name, as `<(…)` does. Node would close them. */
function namedDescriptors(args: readonly string[]): number[] {
  const named = args.map((word) => Number(/\/(?:dev|proc\/self)\/fd\/(\d{1,3})$/.exec(word)?.[1]));
  return named.filter((fd) => fd > 2 && existsSync(`/dev/fd/${fd}`));
}

/** After `2>&1` both streams take the same road, or their lines would arrive out of order. */
function streamsAreJoined(): boolean {
  const [out, error] = [fstatSync(1), fstatSync(2)];
  return !out.isCharacterDevice() && out.ino !== 0 && out.ino === error.ino && out.dev === error.dev;
}

function notStarted(name: string, code: string | undefined): Run {
  warn(code === "ENOENT" ? `${name}: command not found` : `${name} cannot be run (${code}).`);
  return { code: code === "ENOENT" ? 127 : 126, signal: null, output: "", interrupted: false };
}

interface Started extends Signalled {
  tail?: () => Promise<string>;
}

function start(
  file: string,
  argv: readonly string[],
  env: NodeJS.ProcessEnv,
  { watch, feed }: RunOptions,
): Started {
  const [argv0, ...args] = argv;
  const stdio: Stdio[] = [feed ? "pipe" : "inherit", "inherit", "inherit"];
  for (const fd of namedDescriptors(args)) {
    while (stdio.length < fd) stdio.push("ignore");
    stdio[fd] = fd;
  }

  const [script, ...scriptArgs] = (watch === "rules" && onOwnTerminal(file, args)) || [];
  if (script) {
    const child = spawn(script, scriptArgs, {
      stdio: stdio.with(1, "pipe"),
      env: { ...env, SHELL: "/bin/sh" },
    });
    return { child, tail: child.stdout ? relay(child.stdout, 1) : undefined, sharesTerminal: () => false };
  }

  const watched = !isTerminal(2);
  const pipe = watched ? realPipe() : null;
  if (watched) stdio[2] = pipe?.writer ?? "pipe";
  if (pipe && streamsAreJoined()) stdio[1] = pipe.writer;
  const child = spawn(file, args, { stdio, env, argv0 });
  if (pipe) closeSync(pipe.writer);
  if (child.stdin) feed?.(child.stdin);
  const reader = pipe?.reader ?? child.stderr;
  return {
    child,
    tail: reader ? relay(reader, 2) : undefined,
    sharesTerminal: () => [0, 1, 2].some(isTerminal),
  };
}

/** Runs a program with this process's stdin, stdout, terminal and signals. */
export async function runProgram(argv: readonly string[], options: RunOptions): Promise<Run> {
  const [name = ""] = argv;
  const { file, env } = findProgram(argv);
  if (!file) return notStarted(name, "ENOENT");
  let interrupted = false;
  let started: Started;
  const stopForwarding = forwardSignals(
    () => started,
    () => {
      interrupted = true;
    },
  );
  try {
    started = start(file, argv, env ? { ...process.env, ...env } : process.env, options);
    const { child, tail } = started;
    const ending = await new Promise<Ending>((resolve, reject) => {
      child.on("error", reject).on("exit", (code, signal) => resolve({ code, signal }));
    });
    return { output: (await tail?.()) ?? "", interrupted, ...ending };
  } catch (error) {
    return notStarted(name, (error as NodeJS.ErrnoException).code);
  } finally {
    stopForwarding();
  }
}
