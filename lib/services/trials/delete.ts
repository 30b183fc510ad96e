import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { removeSessions } from "../calls/remove.ts";
import { verb } from "../verb.ts";
import { readTrial } from "./read.ts";

/** Gives how many calls went with it. */
export async function removeTrial(db: Db, id: string): Promise<number> {
  const sessionIds = (await readTrial(db, id)).runs.map((run) => run.sessionId);
  const calls = await removeSessions(db, sessionIds);
  await db.prisma.import.deleteMany({ where: { label: { startsWith: `Trial ${id}, ` } } });
  await db.prisma.source.deleteMany({ where: { name: { startsWith: `Trial ${id}, ` } } });
  await db.prisma.trial.delete({ where: { id } });
  return calls;
}

export const deleteTrial = verb({
  summary: "Delete a trial and its calls; rules, reviews and releases stay",
  needs: "decide",
  input: z.object({ id: z.string() }),
  output: z.object({ calls: z.number() }),
  async change({ db, audit }, { id }) {
    await db.lock("calls");
    const calls = await removeTrial(db, id);
    audit("trial.delete", id, { calls });
    return { calls };
  },
});
