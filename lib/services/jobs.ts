import { drainSpool } from "../adapters/spool.ts";
import type { Database, Db } from "../db/db.ts";
import { backUpCatalog } from "./backup/automatic.ts";
import { catchUp, fileMistakes, pendingWork, tidyUp } from "./catch-up.ts";
import type { Context } from "./context.ts";
import { storeDecisions } from "./decisions/store.ts";
import { planInThread } from "./rules/planner.ts";
import { forgetExpired } from "./team/limits.ts";
import { deliverWebhooks } from "./webhook/deliver.ts";
import { showPresence } from "./workers.ts";

/** A job carries no data: what is left to do is marked on rows, so running one twice, or late, does no harm. */
export interface Job {
  run(db: Database, signal: AbortSignal, wake: () => void): Promise<unknown>;
  /** It also runs at the start. */
  everySeconds: number;
  /** The pause after a failure, if not the usual 5. */
  restSeconds?: number;
  /** Runs this many milliseconds after a change. */
  afterChange?: number;
  /** On Postgres, asked every two seconds, to find work that a dead process has left. It must be cheap. */
  isDue?(db: Db): Promise<boolean>;
  only?: Database["kind"];
}

const hasWork = async (db: Db): Promise<boolean> => (await pendingWork(db)).since !== null;

const hasImport = async (db: Db, status: string): Promise<boolean> =>
  (await db.prisma.import.count({ where: { status }, take: 1 })) > 0;

/** Each has a loop of its own, so that a slow one delays no other. */
export const JOBS: Record<string, Job> = {
  mistakes: { run: fileMistakes, everySeconds: 60, afterChange: 10, isDue: hasWork },
  "catch-up": {
    async run(db, signal, wake) {
      const left = await catchUp(db, signal, planInThread);
      // A round can leave work for the next. An import that is still reading asks for one when it ends.
      if (left && db.kind === "embedded" && !(await hasImport(db, "reading"))) wake();
    },
    everySeconds: 60,
    afterChange: 30,
    isDue: async (db) => (await hasWork(db)) || hasImport(db, "diagnosing"),
  },
  tidy: {
    async run(db, _signal, wake) {
      await tidyUp(db);
      await forgetExpired(db);
      wake();
    },
    everySeconds: 60,
  },
  presence: { run: showPresence, everySeconds: 5, only: "postgres" },
  webhook: { run: deliverWebhooks, everySeconds: 30 },
  backup: { run: backUpCatalog, everySeconds: 60, afterChange: 2000, only: "embedded" },
};

/** Takes in what this computer's runtimes have spooled. It is the server's own, even beside a worker. */
export const spoolJob = (context: Context, home: string): Job => ({
  run: () => drainSpool(home, async (records) => void (await storeDecisions(context, records))),
  everySeconds: 0.5,
  restSeconds: 30,
});
