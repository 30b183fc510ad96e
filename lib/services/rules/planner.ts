import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { startThread } from "../../threads.ts";
import type { Planner, ProposalPlan } from "./refresh-proposals.ts";

let thread: Worker | undefined;

/** Plans in a thread, since a busy tool takes seconds and a server must answer meanwhile. One plan at a time. */
export const planInThread: Planner = async (...input) => {
  const planner = thread ?? startThread("planner", import.meta.url, null);
  // It is kept only if it answers: a plan that throws ends it.
  thread = undefined;
  planner.ref();
  planner.postMessage(input);
  const [plan] = await once(planner, "message");
  planner.unref();
  thread = planner;
  return plan as ProposalPlan;
};
