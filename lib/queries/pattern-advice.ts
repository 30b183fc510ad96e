import { sql } from "../db/sql.ts";
import { UNANSWERED } from "../services/advice/question.ts";
import { query } from "./query.ts";

export interface PatternAdvice {
  /** A model is set up, and nothing deterministic answers the pattern. */
  askable: boolean;
  replies: { id: number; model: string; explanation: string; ruleId: string | null; createdAt: Date }[];
}

export const patternAdvice = query(async (db, id: string): Promise<PatternAdvice> => {
  const open = await db.rows(sql`SELECT FROM patterns p, adviser WHERE p.id = ${id} AND ${UNANSWERED}`);
  const replies = await db.rows<PatternAdvice["replies"][number]>(sql`
    SELECT id, model, explanation, rule_id AS "ruleId", created_at AS "createdAt" FROM advice
    WHERE pattern_id = ${id} AND explanation IS NOT NULL ORDER BY id DESC LIMIT 5`);
  return { askable: open.length > 0, replies };
});
