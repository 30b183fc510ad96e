import { sql } from "../db/sql.ts";
import type { NamedPattern } from "./catalog-list.ts";
import { catalogRows, PATTERN_WORDS } from "./catalog-list.ts";
import { searchCondition } from "./list.ts";
import { query } from "./query.ts";

export interface Found {
  patterns: (NamedPattern & { status: string })[];
  rules: { id: string; summary: string; status: string }[];
  tools: { id: string; name: string }[];
}

/** The few patterns, rules and tools that best match what was typed. */
export const findAnything = query(
  async (db, text: string): Promise<Found> => ({
    patterns: await db.rows(sql`
      SELECT id, tool, kind, command, param, token, replacement, detail, told, wrong, status FROM (${catalogRows({})}) p
      WHERE ${searchCondition(text, [...PATTERN_WORDS, "wrong"])} OR id = ${text}
      ORDER BY (${searchCondition(text, ["tool", "command", "param", "token", "replacement"])})::int DESC, count DESC, id LIMIT 6`),
    rules: await db.rows(sql`
      SELECT id, summary, status FROM rules WHERE ${searchCondition(text, ["summary", "type", "status"])} OR id = ${text}
      ORDER BY status IN ('approved', 'proposed') DESC, absorbed DESC, id LIMIT 6`),
    tools: await db.rows(sql`
      SELECT id, name FROM tools WHERE ${searchCondition(text, ["name"])} ORDER BY length(name), name LIMIT 4`),
  }),
);
