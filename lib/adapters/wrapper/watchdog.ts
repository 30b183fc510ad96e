import { startChild } from "./handles.ts";

const endings: Promise<unknown>[] = [];

/**
 * SIGKILL cannot be passed on, and would orphan the program. So a shell waits on a pipe that closes when this
 * process dies, and then kills the program. On Windows the system does as much. The result dismisses the shell.
 */
export function startWatchdog(pid: number | undefined): () => void {
  if (!pid || process.platform === "win32") return () => {};
  const launch = { file: "/bin/sh", argv: ["sh", "-c", `read _; kill -9 ${pid}`], env: {} };
  try {
    // Detached, out of reach of Ctrl-C, which the program may survive.
    const shell = startChild(launch, ["idle", "ignore", "ignore"], true);
    endings.push(new Promise((resolve) => shell.on("exit", resolve).on("error", resolve)));
    return () => shell.kill("SIGKILL");
  } catch {
    // The program is running, and does so unwatched.
    return () => {};
  }
}

/** Wait for this before exiting: a container may have no init to reap them. */
export const watchdogsGone = (): Promise<unknown> => Promise.all(endings);
