import { spawn } from "node:child_process";

export interface Watchdog {
  watch(pid: number): void;
  dismiss(): Promise<void>;
}

/**
 * SIGKILL cannot be passed on, and would orphan the program. So a shell waits on a pipe that closes when this
 * process dies, and then kills the program. On Windows the system does as much.
 */
export function startWatchdog(): Watchdog | null {
  if (process.platform === "win32") return null;
  const shell = spawn("/bin/sh", ["-c", 'read pid && { read _; kill -9 "$pid"; }'], {
    stdio: ["pipe", "ignore", "ignore"],
    env: {} as NodeJS.ProcessEnv,
    // Out of reach of Ctrl-C, which the program may survive.
    detached: true,
  });
  const gone = new Promise<void>((resolve) => shell.on("exit", () => resolve()).on("error", () => resolve()));
  shell.stdin?.on("error", () => {});
  return {
    watch: (pid) => shell.stdin?.write(`${pid}\n`),
    dismiss() {
      shell.kill("SIGKILL");
      // A container may have no init to reap it.
      return gone;
    },
  };
}
