// Loading node:child_process, its sockets and their streams takes a third as long as Node's own start, and a stream
// slows each read. The handles beneath them are no public API, so they serve only on versions of Node that were tried.
import type { ChildProcess } from "node:child_process";
import { EventEmitter } from "node:events";
import type { Readable } from "node:stream";
import { getSystemErrorName } from "node:util";
import type { Launch } from "./launcher.ts";
import { numberOf } from "./signals.ts";

/** The last version that passed the tests of the wrapper and the MCP proxy, of each line. Node 26 has changed the handles, and would abort. */
const TRIED = ["20.20.2", "22.22.3", "24.16.0"];

function wasTried(version: string): boolean {
  const [major, minor = 0, patch = 0] = version.split(".").map(Number);
  return TRIED.some((last) => {
    const [line, lastMinor = 0, lastPatch = 0] = last.split(".").map(Number);
    return major === line && (minor - lastMinor || patch - lastPatch) <= 0;
  });
}

interface Handles {
  Process: new () => {
    pid?: number;
    onexit(code: number, signal: string): void;
    spawn(options: object): number;
    kill(signal: number): void;
    close(): void;
  };
  Pipe: new (
    type: 0,
  ) => {
    onread(bytes?: ArrayBuffer): void;
    useUserBuffer(buffer: Buffer): void;
    open(fd: number): void;
    readStart(): void;
    close(): void;
  };
}

function binding<Exports>(name: string): Exports | null {
  if (process.platform !== "linux" || !wasTried(process.versions.node)) return null;
  // Or `--pending-deprecation` would add to the program's stderr.
  process.noDeprecation ||= true;
  return (process as unknown as { binding(name: string): Exports }).binding(name);
}

function handles(): Handles | null {
  const [processes, pipes] = [binding<Handles>("process_wrap"), binding<Handles>("pipe_wrap")];
  return processes && pipes && { Process: processes.Process, Pipe: pipes.Pipe };
}

/** A descriptor of this process, or: `pipe` for a stream, and `idle` for a pipe that is only held open. */
export type Stdio = number | "ignore" | "pipe" | "idle";

export type Child = EventEmitter &
  Partial<Pick<ChildProcess, "pid" | "stdin" | "stdout" | "stderr">> & { kill(signal: NodeJS.Signals): void };

/** As `spawn`: the child emits `exit` or `error`, or this throws. */
export function startChild({ file, argv, env }: Launch, stdio: Stdio[], detached = false): Child {
  const envPairs = Object.keys(env).flatMap((name) =>
    env[name] === undefined ? [] : `${name}=${env[name]}`,
  );
  // A handle would cut a word short at a NUL, which `spawn` refuses.
  const own = stdio.includes("pipe") || argv.join("").includes("\0") ? null : handles();
  if (!own) {
    return process.getBuiltinModule("node:child_process").spawn(file, argv.slice(1), {
      argv0: argv[0],
      env: env as NodeJS.ProcessEnv,
      stdio: stdio.map((way) => (way === "idle" ? "pipe" : way)),
      detached,
    });
  }
  const handle = new own.Process();
  const idle = stdio.includes("idle") ? new own.Pipe(0) : null;
  const ways = stdio.map((fd) =>
    fd === "idle" ? { type: "pipe", handle: idle } : fd === "ignore" ? { type: fd } : { type: "fd", fd },
  );
  const failure = handle.spawn({ file, args: argv, envPairs, stdio: ways, detached });
  let running = failure === 0;
  const child = Object.assign(new EventEmitter(), {
    pid: handle.pid,
    kill: (signal: NodeJS.Signals) => void (running && handle.kill(numberOf(signal))),
  });
  const end = (...event: [string, ...unknown[]]): void => {
    running = false;
    handle.close();
    idle?.close();
    child.emit(...event);
  };
  handle.onexit = (code, signal) => end("exit", signal ? null : code, signal || null);
  if (failure) process.nextTick(end, "error", { code: getSystemErrorName(failure) });
  return child;
}

/** Emits `data` and `close`. */
export type Reader = EventEmitter & { readableEnded: boolean; destroy(): void };

/** Reads a pipe, and closes it at its end. */
export function readPipe(fd: number): Reader {
  const own = handles();
  if (!own) return new (process.getBuiltinModule("node:net").Socket)({ fd, writable: false });
  const handle = new own.Pipe(0);
  // With its `fd`, it can be another child's stdin.
  const reader = Object.assign(new EventEmitter(), {
    fd,
    readableEnded: false,
    destroy() {
      handle.close();
      reader.emit("close");
    },
  });
  handle.onread = (bytes) => {
    reader.readableEnded = !bytes;
    if (bytes) reader.emit("data", Buffer.from(bytes));
    else reader.destroy();
  };
  handle.open(fd);
  handle.readStart();
  return reader;
}

/** As `on("data")`, but a pipe's bytes skip the stream, and last only until `take` returns. The stream still ends. */
export function onBytes(stream: Readable, take: (bytes: Buffer) => void): void {
  const { _handle: handle } = stream as { _handle?: unknown };
  const own = handles();
  const reads = binding<{ streamBaseState: Int32Array; kReadBytesOrError: number }>("stream_wrap");
  if (own && reads && handle instanceof own.Pipe) {
    const [buffer, usual] = [Buffer.allocUnsafe(1 << 16), handle.onread];
    // biome-ignore lint/correctness/useHookAtTopLevel: it is no React hook
    handle.useUserBuffer(buffer);
    handle.onread = () => {
      const size = reads.streamBaseState[reads.kReadBytesOrError] ?? 0;
      if (size > 0) take(buffer.subarray(0, size));
      else usual.call(handle);
    };
  }
  stream.on("data", take);
}
