import { z } from "zod";
import { allOf, sql } from "../../db/sql.ts";
import { ruleBodySchema } from "../../runtime/schema.ts";
import { pageInput, pageOf, readCursor, toPage } from "../page.ts";
import { verb } from "../verb.ts";
import { RULE_STATUSES } from "./stored.ts";

const listedRule = z.object({
  id: z.string(),
  type: z.string(),
  tool: z.string(),
  status: z.enum(RULE_STATUSES),
  recommended: z.boolean(),
  summary: z.string(),
  revision: z.number(),
  absorbed: z.number(),
  tokensSaved: z.number(),
  risks: z.array(z.string()),
  rule: ruleBodySchema,
});

export const listRules = verb({
  summary: "Rules, those that would save most first",
  needs: "read",
  input: z.object({ ...pageInput, status: z.enum(RULE_STATUSES).optional(), tool: z.string().optional() }),
  output: pageOf(listedRule),
  async run({ db }, { cursor, limit, status, tool }) {
    const after = readCursor(cursor);
    const rows = await db.rows<z.output<typeof listedRule>>(sql`
      SELECT r.id, r.type, t.name AS tool, r.status, r.recommended, r.summary, r.revision, r.absorbed,
        r.tokens_saved AS "tokensSaved", coalesce(r.assessment->'risks', '[]') AS risks, v.body AS rule
      FROM rules r JOIN tools t ON t.id = r.tool_id
      JOIN rule_revisions v ON v.rule_id = r.id AND v.revision = r.revision
      WHERE ${allOf(
        sql`(-r.tokens_saved, r.id) > (${-after.rank}::float8, ${after.id})`,
        status && sql`r.status = ${status}`,
        tool && sql`t.name = ${tool}`,
      )} ORDER BY r.tokens_saved DESC, r.id LIMIT ${limit + 1}`);
    return toPage(rows, limit, (row) => [row.tokensSaved, row.id]);
  },
});
