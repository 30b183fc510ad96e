import { sql } from "../db/sql.ts";
import { featureRequest } from "../exports/feature-request.ts";
import type { StoredMistake } from "../services/diagnosis/stored-mistake.ts";
import { invocationText } from "../services/patterns/summarise.ts";
import { type CatalogRow, catalogRows } from "./catalog-list.ts";
import { eventCondition, parseFilter } from "./filter.ts";
import { type ListInput, type Listing, listPage } from "./list.ts";
import { query } from "./query.ts";

export interface FeatureRequest extends CatalogRow {
  /** An issue for the tool's owner, with the evidence. */
  markdown: string;
}

function markdownOf(row: CatalogRow, mistakes: StoredMistake[]): string {
  return featureRequest({
    ...row,
    wanted:
      [...new Set([row.param.startsWith("#") ? "" : row.param, row.token])].filter(Boolean).join(" ") ||
      row.wrong,
    allowed: mistakes.find((mistake) => mistake.allowed)?.allowed,
    examples: mistakes.map(({ invocation, error, printed, fix }) => ({
      call: invocationText(invocation),
      // It is quoted as the tool's answer.
      error: printed ? error : "",
      fix: fix && invocationText(fix.invocation),
    })),
  });
}

/** Impossible operations, those that most sessions wanted first. */
export const featureRequests = query(async (db, input: ListInput): Promise<Listing<FeatureRequest>> => {
  const listing = await listPage<CatalogRow>(db, input, {
    select: sql`SELECT * FROM (${catalogRows({ ...input.params, category: "impossible" })}) p WHERE status <> 'dismissed'`,
    sorts: {
      tool: "tool, command",
      sessions: "sessions, count, retries",
      count: "count",
      retries: "retries",
    },
    defaultSort: "-sessions",
    search: ["tool", "command", "param", "token", "wrong"],
  });
  const latest = await db.rows<{ id: string; detail: StoredMistake }>(sql`
    SELECT id, detail FROM unnest(${listing.rows.map((row) => row.id)}::text[]) id, LATERAL (
      SELECT detail FROM mistakes m WHERE pattern_id = id AND detail IS NOT NULL AND ${eventCondition(parseFilter(input.params), "m")}
      ORDER BY time DESC, call_id DESC LIMIT 3) latest`);
  const evidence = (row: CatalogRow): StoredMistake[] =>
    latest.flatMap(({ id, detail }) => (id === row.id ? [detail] : []));
  return {
    ...listing,
    rows: listing.rows.map((row) => ({ ...row, markdown: markdownOf(row, evidence(row)) })),
  };
});
