import { spawn } from "node:child_process";
import { warn } from "../stderr.ts";
import { type Ending, forwardSignals } from "../wrapper/signals.ts";
import { readLines } from "./lines.ts";

/** The server behind the proxy. Messages travel as JSON text, so that those left alone keep their bytes. */
export interface Upstream {
  send(line: string): void;
  /** The client has gone. */
  end(): void;
  ended: Promise<Ending>;
}

const GRACE_MS = 5000;

export function stdioUpstream([program = "", ...args]: string[], receive: (line: string) => void): Upstream {
  forwardSignals(() => ({ child, sharesTerminal: () => false }));
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  child.stdin.on("error", () => {});
  readLines(child.stdout, receive);
  const ended = new Promise<Ending>((resolve) => {
    child.on("error", (error: NodeJS.ErrnoException) => {
      warn(`The server ${program} could not be started (${error.code}).`);
      resolve({ code: 1, signal: null });
    });
    child.on("close", (code, signal) => resolve({ code, signal }));
    // A process that the server left behind may hold its stdout open.
    child.on("exit", (code, signal) => setTimeout(resolve, 500, { code, signal }));
  });
  return {
    send: (line) => child.stdin.write(`${line}\n`),
    end() {
      child.stdin.end();
      // A client that was killed can no longer stop a server that ignores the end of its input.
      const parent = process.ppid;
      setInterval(() => process.ppid !== parent && child.kill(), GRACE_MS);
    },
    ended,
  };
}
