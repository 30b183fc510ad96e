import { getPriority, setPriority } from "node:os";
import { parentPort } from "node:worker_threads";
import { planProposals } from "./refresh-proposals.ts";

/** Pages come first, but on a busy machine it still gets a quarter of a core. */
const NICENESS = 5;

// Only on Linux is a priority the thread's own, and not the whole server's.
if (process.platform === "linux") setPriority(Math.max(getPriority(), NICENESS));

parentPort?.on("message", (input: Parameters<typeof planProposals>) =>
  parentPort?.postMessage(planProposals(...input)),
);
