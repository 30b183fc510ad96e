import { sql } from "../db/sql.ts";
import type { Failure } from "../generated/prisma/client.ts";
import { failuresUnder } from "./failure-list.ts";
import { param, parseFilter } from "./filter.ts";
import { type ListInput, type Listing, listPage } from "./list.ts";
import { query } from "./query.ts";
import { CALL_TEXT } from "./rule-hits.ts";

export interface FailedCall extends Pick<Failure, "sessionId" | "time" | "tokens" | "estimated"> {
  id: string;
  tool: string;
  signature: string;
  /** Empty once the call has expired. */
  text: string;
}

/** The calls of the group of ordinary failures that `?cause=` names. */
export const failedCalls = query(
  (db, input: ListInput): Promise<Listing<FailedCall>> =>
    listPage(db, input, {
      select: sql`
        SELECT f.call_id::text AS id, f.session_id AS "sessionId", t.name AS tool, g.signature, f.time, f.tokens, f.estimated,
          (SELECT CASE WHEN expired THEN '' ELSE ${CALL_TEXT} END FROM calls c WHERE c.id = f.call_id) AS text
        FROM ${failuresUnder(parseFilter(input.params))} AND g.id = ${param(input.params, "cause")}`,
      sorts: { tokens: "tokens", time: "time" },
      defaultSort: "-tokens",
      search: ["text"],
      totals: ["tokens"],
    }),
);
