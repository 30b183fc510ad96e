import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { startThread } from "../../threads.ts";
import type { Planner, ProposalPlan } from "./refresh-proposals.ts";

let idle: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function plan(input: Parameters<Planner>): Promise<ProposalPlan> {
  const planner = idle ?? startThread("planner", import.meta.url, null);
  // It is kept only if it answers: a plan that throws ends it.
  idle = undefined;
  planner.ref();
  planner.postMessage(input);
  const [planned] = await once(planner, "message");
  planner.unref();
  idle = planner;
  return planned as ProposalPlan;
}

/** Plans in a thread, one tool at a time, since a busy tool takes seconds and a server must answer meanwhile. */
export const planInThread: Planner = (...input) => {
  const planned = queue.then(() => plan(input));
  queue = planned.catch(() => {});
  return planned;
};
