import type { Db } from "../../db/db.ts";

/** Who last did something to a rule, pattern or tool, other than comment on it. */
export async function lastActor(db: Db, subject: string): Promise<string | undefined> {
  const row = await db.prisma.audit.findFirst({
    where: { subject, action: { not: "pattern.comment" } },
    orderBy: { id: "desc" },
  });
  return row?.actor;
}
