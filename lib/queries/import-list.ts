import { sql } from "../db/sql.ts";
import type { Import } from "../generated/prisma/client.ts";
import { STALLED } from "../services/imports/heartbeat.ts";
import { IMPORT_TOTALS } from "../services/imports/supplied.ts";
import { type ListInput, type Listing, listPage } from "./list.ts";
import { query } from "./query.ts";

export interface ImportRow
  extends Pick<Import, "id" | "label" | "author" | "status" | "files" | "calls" | "newCalls" | "startedAt"> {
  mistakes: number;
  skipped: number;
}

export const importList = query(
  (db, input: ListInput): Promise<Listing<ImportRow>> =>
    listPage(db, input, {
      select: sql`
        SELECT id, label, author, CASE WHEN ${STALLED} THEN 'interrupted' ELSE status END AS status, files, calls,
          new_calls AS "newCalls", started_at AS "startedAt", ${IMPORT_TOTALS},
          (SELECT coalesce(sum(jsonb_array_length(s.skipped)), 0) FROM import_sources l
            JOIN sources s ON s.id = l.source_id WHERE l.import_id = i.id) AS skipped
        FROM imports i`,
      sorts: { label: "label", calls: "calls", mistakes: "mistakes", started: `"startedAt"` },
      defaultSort: "-started",
      search: ["label", "author", "status"],
    }),
);
