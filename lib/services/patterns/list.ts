import { z } from "zod";
import { allOf, sql } from "../../db/sql.ts";
import { CATEGORIES, KINDS } from "../../diagnose/mistake.ts";
import { type PatternName, patternTitle } from "../../diagnose/title.ts";
import { pageInput, pageOf, readCursor, toPage } from "../page.ts";
import { verb } from "../verb.ts";
import { PATTERN_DETAIL } from "./detail.ts";
import { PATTERN_STATUSES } from "./transition.ts";

const listedPattern = z.object({
  id: z.string(),
  title: z.string().describe("A sentence for people; its wording may change"),
  tool: z.string(),
  kind: z.enum(KINDS),
  token: z.string().nullable(),
  count: z.number(),
  sessions: z.number(),
  layer: z.number(),
  status: z.enum(PATTERN_STATUSES),
  category: z.enum(CATEGORIES),
  command: z.string(),
  param: z.string().nullable(),
  replacement: z.string().nullable(),
  retries: z.number(),
  wasted: z.number(),
  tokens: z.number(),
});

// Wasted calls first, and tokens only between equals: measured and estimated tokens differ tenfold.
const COST = sql`p.wasted * 1e9::float8 + least(p.tokens, 1e9 - 1)`;

export const listPatterns = verb({
  summary: "The catalog's patterns, costliest first",
  needs: "read",
  input: z.object({ ...pageInput, status: z.enum(PATTERN_STATUSES).optional(), tool: z.string().optional() }),
  output: pageOf(listedPattern),
  async run({ db }, { cursor, limit, status, tool }) {
    const after = readCursor(cursor);
    const rows = await db.rows<
      Omit<z.output<typeof listedPattern>, "title"> & PatternName & { cost: number }
    >(sql`
      SELECT p.id, t.name AS tool, p.kind, p.token, p.count, p.sessions, p.layer, p.status,
        coalesce(p.category_override, p.category) AS category, p.command, nullif(p.param, '') AS param,
        p.replacement, p.retries, p.wasted, p.tokens, ${COST} AS cost, p.wrong, ${PATTERN_DETAIL}
      FROM patterns p JOIN tools t ON t.id = p.tool_id
      WHERE ${allOf(
        sql`p.merged_into_id IS NULL AND (p.count > 0 OR p.written OR p.reviewed_at IS NOT NULL)`,
        sql`(-(${COST}), p.id) > (${-after.rank}::float8, ${after.id})`,
        status && sql`p.status = ${status}`,
        tool && sql`t.name = ${tool}`,
      )} ORDER BY cost DESC, p.id LIMIT ${limit + 1}`);
    const { items, nextCursor } = toPage(rows, limit, (row) => [row.cost, row.id]);
    return {
      items: items.map(({ cost: _cost, wrong, detail, told, ...pattern }) => ({
        ...pattern,
        title: patternTitle({ ...pattern, wrong, detail, told }),
      })),
      nextCursor,
    };
  },
});
