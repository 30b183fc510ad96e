import { sql } from "../db/sql.ts";
import { TOTALS } from "../services/patterns/totals.ts";
import { ABSORBED, ADVISED } from "./narrowing.ts";
import { type Change, changeBetween, type Proportion, proportion } from "./proportion.ts";
import { query } from "./query.ts";

/** A tool's calls under one release. A call of unknown release goes to the one that was current at its time. */
export interface Era {
  /** 0 is the time before the first. */
  release: number;
  rate: Proportion;
  /** Calls whose release is known, and not taken from their time. */
  known: number;
  /** Of its mistakes, as the catalog counts them. */
  retries: number;
  tokens: number;
  /** Of the calls that a rule refused and no pattern holds. */
  refusedRetries: number;
  refusedTokens: number;
  /** Of the calls that were written wrongly, those that rules absorbed. */
  hitRate: Proportion;
  /** Refused or hinted at, with advice. They count as mistakes. */
  answered: number;
}

export interface ToolEffect {
  toolId: string;
  tool: string;
  before: Era | null;
  after: Era | null;
  change: Change;
}

type Row = Pick<
  Era,
  "release" | "known" | "retries" | "tokens" | "refusedRetries" | "refusedTokens" | "answered"
> & {
  toolId: string;
  calls: number;
  mistaken: number;
  absorbed: number;
};

function eraOf({ calls, mistaken, absorbed, toolId: _tool, ...row }: Row): Era {
  return { ...row, rate: proportion(mistaken, calls), hitRate: proportion(absorbed, absorbed + mistaken) };
}

/** For each tool that the release or the one before has rules for: its calls then, against the last calls before. */
export const releaseEffect = query(async (db, number: number): Promise<ToolEffect[]> => {
  const tools = await db.rows<Pick<ToolEffect, "toolId" | "tool">>(sql`
    SELECT t.id AS "toolId", t.name AS tool FROM tools t, LATERAL (
      SELECT FROM rules r JOIN release_rules l ON l.rule_id = r.id
      WHERE r.tool_id = t.id AND l.release_number IN (${number}, ${number - 1}) LIMIT 1) ruled ORDER BY t.name`);
  const ofTools = sql`tool_id = ANY(${tools.map(({ toolId }) => toolId)})`;
  const rows = await db.rows<Row>(sql`
    SELECT tool_id AS "toolId", era AS release, u.calls, u.mistaken, u.known, coalesce(h.absorbed, 0) AS absorbed,
      coalesce(h.answered, 0) AS answered, coalesce(m.retries, 0) AS retries, coalesce(m.tokens, 0) AS tokens,
      coalesce(h.retries, 0) AS "refusedRetries", coalesce(h.tokens, 0) AS "refusedTokens"
    FROM (SELECT tool_id, era, sum(invoked) AS calls, sum(mistaken) AS mistaken,
        coalesce(sum(invoked) FILTER (WHERE release > 0), 0) AS known
      FROM tool_usage WHERE ${ofTools} AND era BETWEEN 0 AND ${number} GROUP BY 1, 2) u
    LEFT JOIN (SELECT tool_id, era, ${TOTALS}
      FROM mistakes m WHERE ${ofTools} GROUP BY 1, 2) m USING (tool_id, era)
    LEFT JOIN (SELECT tool_id, release AS era, count(DISTINCT call_id) FILTER (WHERE ${ABSORBED}) AS absorbed,
        count(*) FILTER (WHERE decisive AND ${ADVISED}) AS answered,
        count(worked) FILTER (WHERE decisive AND effect = 'rejected'
          AND NOT EXISTS (SELECT FROM mistakes WHERE call_id = h.call_id)) AS retries,
        sum(tokens) FILTER (WHERE decisive) AS tokens
      FROM hits h WHERE ${ofTools} AND call_id IS NOT NULL GROUP BY 1, 2) h USING (tool_id, era)
    ORDER BY era DESC`);
  return tools
    .map((tool): ToolEffect => {
      const eras = rows.filter(({ toolId }) => toolId === tool.toolId).map(eraOf);
      const after = eras.find(({ release }) => release === number) ?? null;
      const before = eras.find(({ release }) => release < number) ?? null;
      const change = before && after ? changeBetween(before.rate, after.rate) : "too little data";
      return { ...tool, before, after, change };
    })
    .sort((a, b) => (b.after?.rate.whole ?? 0) - (a.after?.rate.whole ?? 0));
});
