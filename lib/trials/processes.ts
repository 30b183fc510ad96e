import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { randomId } from "../digest.ts";
import { Tail } from "../tail.ts";

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
  /** The end of each. */
  stdout: string;
  stderr: string;
}

interface Launch {
  cwd: string;
  env: Record<string, string | undefined>;
  input?: string;
  signal: AbortSignal;
}

const KEPT_BYTES = 1_000_000;
const GRACE_MS = 2000;
const MARK = "SANCHO_TRIAL_RUN";

/** Descriptor 3 closes when Sancho dies, however it dies, and the group then kills itself. */
const GUARDED = '( (read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 & ); exec "$@" 3<&-';

function tailOf(stream: NodeJS.ReadableStream | null): () => string {
  const tail = new Tail(KEPT_BYTES);
  stream?.on("data", (chunk: Buffer) => tail.add(chunk));
  return () => tail.text();
}

function send(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/** How `what` ended, and the last that it printed. */
export function failureOf(what: string, { code, signal, stdout, stderr }: Exit): string {
  const ending = signal ? `was killed by ${signal}` : `exited with ${code}`;
  return `${what} ${ending}.\n${(stderr.trim() || stdout.trim()).slice(-600)}`.trim();
}

/** The processes of one run of a task, and all that they start. */
export class Processes {
  /** Inherited by whatever the run starts, which is how Linux finds those that left their group. */
  readonly mark = { [MARK]: randomId("run") };
  private readonly children: ChildProcess[] = [];

  /** Waits for the program itself, not for what it leaves running. Aborting only ends the wait. */
  async run(argv: string[], { cwd, env, input = "", signal }: Launch): Promise<Exit> {
    signal.throwIfAborted();
    const child = spawn("/bin/sh", ["-c", GUARDED, "sh", ...argv], {
      cwd,
      env: { ...env, ...this.mark } as unknown as NodeJS.ProcessEnv,
      detached: true,
      stdio: ["pipe", "pipe", "pipe", "pipe"],
    });
    this.children.push(child);
    const [stdout, stderr] = [tailOf(child.stdout), tailOf(child.stderr)];
    const drained = Promise.allSettled([child.stdout, child.stderr].map((stream) => once(stream, "close")));
    child.stdin.on("error", () => {}).end(input);
    const [code, killedBy] = await once(child, "exit", { signal });
    // A process that it left behind may hold the pipes open.
    await Promise.race([drained, sleep(250)]);
    return { code, signal: killedBy, stdout: stdout(), stderr: stderr() };
  }

  private groups(): number[] {
    return this.children.flatMap(({ pid }) => (pid ? -pid : []));
  }

  private alive(): number[] {
    if (process.platform !== "linux") return this.groups().filter((group) => send(group, 0));
    const mark = `${MARK}=${this.mark[MARK]}`;
    return readdirSync("/proc").flatMap((name) => {
      try {
        return /^\d+$/.test(name) && readFileSync(`/proc/${name}/environ`).includes(mark) ? Number(name) : [];
      } catch {
        return [];
      }
    });
  }

  async stop(): Promise<void> {
    const signalAll = (signal: NodeJS.Signals): void => {
      for (const pid of [...this.groups(), ...this.alive()]) send(pid, signal);
    };
    signalAll("SIGTERM");
    for (const until = Date.now() + GRACE_MS; this.alive().length > 0 && Date.now() < until; )
      await sleep(25);
    signalAll("SIGKILL");
    for (const child of this.children.splice(0)) for (const stream of child.stdio) stream?.destroy();
  }
}
