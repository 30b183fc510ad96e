import type { Db } from "../../db/db.ts";

/** Leaves all that is stored to be redacted again, from the beginning. Call it under the lock on the catalog. */
export async function markForRedaction(db: Db): Promise<void> {
  await db.prisma.redaction.upsert({ where: { row: 1 }, create: {}, update: { stage: 0, after: "" } });
}

export const isRedactionDue = async (db: Db): Promise<boolean> => (await db.prisma.redaction.count()) > 0;
