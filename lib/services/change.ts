import type { Db } from "../db/db.ts";
import { insertRows } from "../db/sql.ts";
import type { Actor, Context } from "./context.ts";

/** Adds a row to the history. `subject` is the id of the pattern, rule, tool or import, or a release's number. */
export type Audit = (action: string, subject: string, detail?: object) => void;

interface Entry {
  action: string;
  subject: string;
  detail: object;
}

export async function writeAudit(db: Db, actor: Actor, entries: Entry[]): Promise<void> {
  if (entries.length === 0) return;
  await db.run(
    insertRows("audit", entries, {
      actor_id: ["text", () => actor.id],
      actor: ["text", () => actor.name],
      action: ["text", (entry) => entry.action],
      subject: ["text", (entry) => entry.subject],
      detail: ["jsonb", (entry) => entry.detail],
    }),
  );
}

/** Changes the catalog, one writer at a time. The change and its audit rows commit together or not at all. */
export async function change<Result>(
  context: Context,
  work: (db: Db, audit: Audit) => Promise<Result>,
): Promise<Result> {
  const result = await context.db.transaction(async (db) => {
    await db.lock("catalog");
    const entries: Entry[] = [];
    const outcome = await work(db, (action, subject, detail = {}) =>
      entries.push({ action, subject, detail }),
    );
    await writeAudit(db, context.actor, entries);
    return outcome;
  });
  context.wake();
  return result;
}
