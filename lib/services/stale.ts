import type { Db } from "../db/db.ts";
import { SanchoError } from "../errors.ts";

/** Who last did something to a subject, by default anything but comment on it. */
export async function lastActor(db: Db, subject: string, kind = ""): Promise<string> {
  const row = await db.prisma.audit.findFirst({
    where: { subject, action: { not: "pattern.comment", startsWith: kind } },
    orderBy: { id: "desc" },
  });
  return row?.actor ?? "Sancho";
}

export const wasAndIs = (was: string, now: string): string => `it was ${was}, and is now ${now}`;

/** The refusal of a change that was based on what is no longer so. */
export const staleError = (who: string, what: string, difference: string): SanchoError =>
  new SanchoError("conflict", `${who} has changed ${what} since you saw it: ${difference}.`);
