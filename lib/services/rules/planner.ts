import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { startThread } from "../../threads.ts";
import type { Planner, ProposalPlan } from "./refresh-proposals.ts";

const idle: Worker[] = [];

/** Plans in a thread, since a busy tool takes seconds and a server must answer meanwhile. */
export const planInThread: Planner = async (...input) => {
  // It is kept only if it answers: a plan that throws ends it.
  const planner = idle.pop() ?? startThread("planner", import.meta.url, null);
  planner.ref();
  planner.postMessage(input);
  const [plan] = await once(planner, "message");
  planner.unref();
  idle.push(planner);
  return plan as ProposalPlan;
};
