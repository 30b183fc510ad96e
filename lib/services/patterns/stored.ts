import type { Db } from "../../db/db.ts";
import { SanchoError } from "../../errors.ts";
import type { Pattern } from "../../generated/prisma/client.ts";

export async function requirePatterns(db: Db, ids: string[]): Promise<Pattern[]> {
  const patterns = await db.prisma.pattern.findMany({ where: { id: { in: ids } } });
  const found = new Set(patterns.map((pattern) => pattern.id));
  const missing = ids.find((id) => !found.has(id));
  if (missing) throw new SanchoError("not_found", `There is no pattern ${missing}.`);
  return patterns;
}

export const toolIdsOf = (patterns: Pattern[]): string[] => [
  ...new Set(patterns.map((pattern) => pattern.toolId)),
];
