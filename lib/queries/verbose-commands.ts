import { sql } from "../db/sql.ts";
import { parseFilter, usageCondition } from "./filter.ts";
import { type ListInput, type Listing, listPage } from "./list.ts";
import { query } from "./query.ts";

export interface VerboseRow {
  id: string;

  tool: string;
  command: string;
  calls: number;
  tokens: number;
  perCall: number;
  /** Of all the output within the filter. */
  share: number;
}

/** Commands by the tokens that their output spends. */
export const verboseCommands = query(
  (db, input: ListInput): Promise<Listing<VerboseRow>> =>
    listPage(db, input, {
      select: sql`
        SELECT t.id || ' ' || command AS id,  t.name AS tool, command, calls, tokens,
          tokens / calls AS "perCall", tokens / sum(tokens) OVER () AS share
        FROM (
          SELECT tool_id, command, sum(calls) AS calls, sum(output_tokens) AS tokens FROM command_usage u
          WHERE ${usageCondition(parseFilter(input.params), "u")} GROUP BY 1, 2
        ) u JOIN tools t ON t.id = u.tool_id WHERE calls > 0 AND tokens >= 1`,
      sorts: { command: "tool, command", calls: "calls", perCall: `"perCall"`, tokens: "tokens" },
      defaultSort: "-tokens",
      search: ["tool", "command"],
    }),
);
