import { z } from "zod";
import { pageInput, pageOf, readCursor, toPage } from "../page.ts";
import { verb } from "../verb.ts";

const LAST_ID = 2 ** 31 - 1;

export const listAudit = verb({
  summary: "Every change, newest first",
  needs: "admin",
  input: z.object(pageInput),
  output: pageOf(
    z.object({
      id: z.number(),
      time: z.iso.datetime(),
      actorId: z.string(),
      actor: z.string(),
      action: z.string(),
      subject: z.string(),
      detail: z.unknown(),
    }),
  ),
  async run({ db }, { cursor, limit }) {
    const rows = await db.prisma.audit.findMany({
      where: { id: { lt: Math.min(readCursor(cursor).rank, LAST_ID) } },
      orderBy: { id: "desc" },
      take: limit + 1,
    });
    const entries = rows.map((row) => ({ ...row, time: row.time.toISOString() }));
    return toPage(entries, limit, (entry) => [entry.id, ""]);
  },
});
