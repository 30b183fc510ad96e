import { closeSync, fstatSync } from "node:fs";
import type { Tail } from "../../tail.ts";
import { isTerminal } from "../files.ts";
import { warn } from "../stderr.ts";
import type { Caller } from "./caller.ts";
import { isJoinedToStderr } from "./descriptors.ts";
import { tailOfFile } from "./file-tail.ts";
import { findProgram } from "./find-program.ts";
import { type Child, type Stdio, startChild } from "./handles.ts";
import { type Launch, needsShell, throughShell } from "./launcher.ts";
import { realPipe } from "./real-pipe.ts";
import { relay } from "./relay.ts";
import { type Ending, forwardSignals, type Signalled } from "./signals.ts";
import type { RepeatableInput } from "./stdin.ts";
import { isInForeground, onOwnTerminal } from "./terminal.ts";
import { startWatchdog } from "./watchdog.ts";

export interface Run extends Ending {
  /** The end of a failure's error text; empty where it was not seen. */
  output: string;
  /** Someone asked the program to stop. */
  interrupted: boolean;
}

export interface RunOptions {
  caller: Caller;
  /** Stderr is read where it is no terminal; this reads a terminal too. */
  readsTerminal: boolean;
  input: RepeatableInput | null;
  /** Work that need not delay the program. */
  meanwhile?: () => void;
}

function notStarted(name: string, code: string | undefined): Run {
  warn(code === "ENOENT" ? `${name}: command not found` : `${name} cannot be run (${code}).`);
  return { code: code === "ENOENT" ? 127 : 126, signal: null, output: "", interrupted: false };
}

interface Started extends Signalled {
  child: Child;
  tail?: () => Promise<Tail>;
}

function start(program: Launch, { caller, readsTerminal, input }: RunOptions): Started {
  const stdio: Stdio[] = [input?.open() ?? 0, 1, 2];
  for (const fd of caller.descriptors) {
    while (stdio.length < fd) stdio.push("ignore");
    stdio[fd] = fd;
  }

  const scripted = readsTerminal && isTerminal(2) && onOwnTerminal(throughShell(program, caller));
  if (scripted) {
    stdio[1] = "pipe";
    const child = startChild(scripted, stdio);
    return { child, tail: child.stdout ? relay(child.stdout, 1) : undefined, sharesTerminal: () => false };
  }

  const readBack =
    process.platform === "linux" && fstatSync(1).isFile() && isJoinedToStderr(1) ? tailOfFile(2) : undefined;
  const watched = !readBack && !isTerminal(2);
  const pipe = watched ? realPipe() : null;
  if (watched) stdio[2] = pipe?.writer ?? "pipe";
  if (pipe) for (const fd of [1, ...caller.descriptors].filter(isJoinedToStderr)) stdio[fd] = pipe.writer;
  const child = startChild(needsShell(program, caller) ? throughShell(program, caller) : program, stdio);
  if (pipe) closeSync(pipe.writer);
  if (child.stdin) input?.feed?.(child.stdin);
  const reader = pipe?.reader ?? child.stderr;
  return {
    child,
    tail: reader ? relay(reader, 2) : readBack,
    sharesTerminal: () => [0, 1, 2].some(isTerminal) && isInForeground(),
  };
}

/** Runs a program as its caller would have, and passes signals on to it. */
export async function runProgram(argv: readonly string[], options: RunOptions): Promise<Run> {
  const [name = ""] = argv;
  const { file, env } = findProgram(argv, options.caller.env);
  if (!file) return notStarted(name, "ENOENT");
  let interrupted = false;
  let started: Started;
  const stopForwarding = forwardSignals(
    () => started,
    (signal) => {
      interrupted ||= !options.caller.ignored.includes(signal);
    },
  );
  try {
    started = start({ file, argv, env }, options);
    const { child, tail } = started;
    const dismissWatchdog = startWatchdog(child.pid);
    options.meanwhile?.();
    const ending = await new Promise<Ending>((resolve, reject) => {
      child.on("error", reject).on("exit", (code, signal) => resolve({ code, signal }));
    }).finally(dismissWatchdog);
    const written = await tail?.();
    return { output: (ending.code !== 0 && written?.text()) || "", interrupted, ...ending };
  } catch (error) {
    return notStarted(name, (error as NodeJS.ErrnoException).code);
  } finally {
    stopForwarding();
  }
}
