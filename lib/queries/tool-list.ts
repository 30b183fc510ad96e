import { allOf, sql } from "../db/sql.ts";
import type { Tool } from "../generated/prisma/client.ts";
import { cutsPatterns, parseFilter, usageCondition } from "./filter.ts";
import { FORM_LABELS } from "./labels.ts";
import { type ListInput, type Listing, labelled, listPage } from "./list.ts";
import { patternFigures } from "./pattern-figures.ts";
import { query } from "./query.ts";

export interface ToolRow extends Pick<Tool, "id" | "name" | "contractVersion"> {
  form: keyof typeof FORM_LABELS;

  calls: number;
  mistaken: number;
  rate: number | null;
  patterns: number;
  retries: number;
  rules: number;
}

export const toolList = query((db, input: ListInput): Promise<Listing<ToolRow>> => {
  const filter = parseFilter(input.params);
  return listPage(db, input, {
    select: sql`
      SELECT t.id, t.name, t.form, t.contract_version AS "contractVersion", coalesce(u.calls, 0) AS calls,
        coalesce(u.mistaken, 0) AS mistaken, u.mistaken::float8 / nullif(u.calls, 0) AS rate,
        coalesce(m.patterns, 0) AS patterns, coalesce(m.retries, 0) AS retries, coalesce(r.rules, 0) AS rules
      FROM tools t
      LEFT JOIN (
        SELECT tool_id, sum(invoked) AS calls, sum(mistaken) AS mistaken FROM tool_usage u
        WHERE ${usageCondition(filter, "u")} GROUP BY 1) u ON u.tool_id = t.id
      LEFT JOIN (
        SELECT p.tool_id, count(*) AS patterns, sum(f.retries) AS retries
        FROM ${patternFigures(filter)} GROUP BY 1) m ON m.tool_id = t.id
      LEFT JOIN (SELECT tool_id, count(*) AS rules FROM rules WHERE status = 'approved' GROUP BY 1) r ON r.tool_id = t.id
      WHERE ${allOf(
        filter.tool && sql`t.name = ${filter.tool}`,
        cutsPatterns(filter) ? sql`u.calls > 0` : sql`u.calls > 0 OR t.contract_version > 0 OR r.rules > 0`,
      )}`,
    sorts: {
      name: "name",
      calls: "calls",
      mistaken: "mistaken, calls",
      rate: "rate, calls",
      patterns: "patterns",
      retries: "retries",
      rules: "rules",
      contract: `"contractVersion"`,
    },
    defaultSort: "-mistaken",
    search: ["name", labelled("form", FORM_LABELS)],
  });
});
