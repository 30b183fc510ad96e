import { query } from "./query.ts";

/** Who a pattern can be given to: the reader, then whoever may triage or holds a pattern. */
export const assignees = query(async (db, me: string): Promise<string[]> => {
  const held = await db.prisma.pattern.groupBy({ by: "assignee" });
  const people = await db.prisma.user.findMany({
    where: { role: { not: "viewer" } },
    select: { name: true },
  });
  const names = [...held.flatMap(({ assignee }) => assignee ?? []), ...people.map(({ name }) => name)];
  return [...new Set([me, ...names.sort((a, b) => a.localeCompare(b))])];
});
