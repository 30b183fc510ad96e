import { sql } from "../db/sql.ts";
import type { Release } from "../generated/prisma/client.ts";
import { type ListInput, type Listing, listPage } from "./list.ts";
import { query } from "./query.ts";

export interface ReleaseRow extends Omit<Release, "bundle" | "lastCallId"> {
  id: string;
  current: boolean;
  rules: number;
  /** Rules, against the release before. */
  added: number;
  changed: number;
  removed: number;
}

export const releaseList = query(
  (db, input: ListInput): Promise<Listing<ReleaseRow>> =>
    listPage(db, input, {
      select: sql`
        SELECT e.number::text AS id, e.number, e.author, e.note, e.rollback_of AS "rollbackOf", e.created_at AS "createdAt",
          e.number = (SELECT max(number) FROM releases) AS current, d.*
        FROM releases e CROSS JOIN LATERAL (
          SELECT count(now) AS rules, count(*) FILTER (WHERE was IS NULL) AS added,
            count(*) FILTER (WHERE was <> now) AS changed, count(*) FILTER (WHERE now IS NULL) AS removed
          FROM (
            SELECT max(revision) FILTER (WHERE release_number = e.number) AS now,
              max(revision) FILTER (WHERE release_number < e.number) AS was
            FROM release_rules WHERE release_number IN (e.number, e.number - 1) GROUP BY rule_id) pairs) d`,
      sorts: { release: "number", rules: "rules", author: "author" },
      defaultSort: "-release",
      search: ["id", "author", "note"],
    }),
);
