import { setMaxListeners } from "node:events";
import { digest } from "../digest.ts";
import { type Order, type Outcome, runTask } from "./run-task.ts";
import type { Setting } from "./stage.ts";

export interface Ended extends Outcome {
  task: number;
  repeat: number;
  taskKey: string;
  title: string;
}

type Schedule = Pick<Order, "agent" | "limits" | "interrupt"> & { repeat: number; jobs: number };

/** Runs every task once before any twice. If a run cannot be kept, the others are stopped and this throws. */
export async function runAll(
  setting: Setting,
  { repeat, jobs, ...order }: Schedule,
  keep: (run: Ended) => Promise<unknown>,
): Promise<void> {
  const queue = Array.from({ length: repeat }).flatMap((_, round) =>
    setting.plan.tasks.map((task, at) => ({ task, place: { task: at + 1, repeat: round + 1 } })),
  );
  const failed = new AbortController();
  const interrupt = AbortSignal.any([order.interrupt, failed.signal]);
  setMaxListeners(0, interrupt);

  async function work(): Promise<void> {
    for (let next = queue.shift(); next && !interrupt.aborted; next = queue.shift()) {
      const { task, place } = next;
      const outcome = await runTask(setting, {
        ...order,
        interrupt,
        task,
        name: `task-${place.task}-run-${place.repeat}`,
      });
      const taskKey = digest(JSON.stringify([task.prompt.trim(), task.check?.trim()]));
      await keep({
        ...outcome,
        ...place,
        taskKey,
        title: (task.name ?? task.prompt).trim().split("\n")[0] ?? "",
      });
    }
  }

  await Promise.all(
    Array.from({ length: jobs }, () => work().catch((error: unknown) => failed.abort(error))),
  );
  failed.signal.throwIfAborted();
}
