import type PgBoss from "pg-boss";
import type { Database } from "../../db/db.ts";
import { messageOf, SanchoError } from "../../errors.ts";
import { log } from "../../log.ts";

export interface Queue {
  /** Does nothing when a job of this name is waiting already. */
  send(name: string): Promise<void>;
  /** Takes the waiting job of this name, if there is one, and gives whether there was. */
  take(name: string, work: () => Promise<unknown>): Promise<boolean>;
  close(): Promise<void>;
}

async function install(boss: PgBoss, names: string[]): Promise<void> {
  await boss.start();
  for (const name of names) await boss.createQueue(name, { name, policy: "short", retryLimit: 0 });
}

/** pg-boss, on the application's own pool: the embedded database has only one connection. */
export async function openQueue(database: Database, names: string[]): Promise<Queue> {
  const { default: Boss } = await import("pg-boss");
  const boss = new Boss({ db: { executeSql: database.executeSql }, schedule: false, deleteAfterDays: 1 });
  boss.on("error", (error) => log.error("The job queue failed", error));
  // Two servers that make the same queues at once can deadlock.
  const installing =
    database.kind === "embedded"
      ? install(boss, names)
      : database.transaction((db) => db.lock("jobs").then(() => install(boss, names)));
  await installing.catch((cause: unknown) => {
    throw new SanchoError(
      "unavailable",
      `Cannot set up the job queue in the schema pgboss (${messageOf(cause)}).`,
      {
        cause,
      },
    );
  });
  return {
    // Dated back, because PGlite's clock may not have moved by the time the job is looked for.
    send: async (name) => void (await boss.send(name, {}, { startAfter: "-1 second" })),
    // Not `boss.work`, which ends the process if the database is away when a job completes.
    async take(name, work) {
      const [job] = await boss.fetch(name);
      if (!job) return false;
      try {
        await work();
      } catch (error) {
        await boss.fail(name, job.id, { message: messageOf(error) }).catch(() => {});
        throw error;
      }
      await boss.deleteJob(name, job.id);
      return true;
    },
    close: () => boss.stop({ graceful: false }),
  };
}
