import { z } from "zod";
import { pageInput, pageOf, readCursor, toPage } from "../page.ts";
import { verb } from "../verb.ts";

const MAX_INT = 2 ** 31 - 1;

export const listReleases = verb({
  summary: "Releases, newest first",
  needs: "read",
  input: z.object(pageInput),
  output: pageOf(
    z.object({
      version: z.number(),
      rules: z.number(),
      author: z.string(),
      note: z.string(),
      rollbackOf: z.number().nullable(),
      createdAt: z.iso.datetime(),
    }),
  ),
  async run({ db }, { cursor, limit }) {
    const releases = await db.prisma.release.findMany({
      where: { number: { lt: Math.min(readCursor(cursor).rank, MAX_INT) } },
      omit: { bundle: true },
      include: { _count: { select: { rules: true } } },
      orderBy: { number: "desc" },
      take: limit + 1,
    });
    const rows = releases.map(({ number, _count, createdAt, ...release }) => ({
      ...release,
      version: number,
      rules: _count.rules,
      createdAt: createdAt.toISOString(),
    }));
    return toPage(rows, limit, (row) => [row.version, ""]);
  },
});
