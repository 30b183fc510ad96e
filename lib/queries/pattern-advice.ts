import { sql } from "../db/sql.ts";
import type { Advice } from "../generated/prisma/client.ts";
import { UNANSWERED } from "../services/advice/question.ts";
import { query } from "./query.ts";

export interface PatternAdvice {
  /** A model is set up, and nothing deterministic answers the pattern. */
  askable: boolean;
  replies: Advice[];
}

export const patternAdvice = query(async (db, id: string): Promise<PatternAdvice> => {
  const open = await db.rows(sql`SELECT FROM patterns p, adviser WHERE p.id = ${id} AND ${UNANSWERED}`);
  const replies = await db.prisma.advice.findMany({
    where: { patternId: id, explanation: { not: null } },
    orderBy: { id: "desc" },
    take: 5,
  });
  return { askable: open.length > 0, replies };
});
