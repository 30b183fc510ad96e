import { parentPort } from "node:worker_threads";
import { planProposals } from "./refresh-proposals.ts";

parentPort?.on("message", (input: Parameters<typeof planProposals>) =>
  parentPort?.postMessage(planProposals(...input)),
);
