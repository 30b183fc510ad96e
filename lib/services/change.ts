import type { Db } from "../db/db.ts";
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
  await db.prisma.audit.createMany({
    data: entries.map((entry) => ({ ...entry, actorId: actor.id, actor: actor.name })),
  });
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
