import { sql } from "../db/sql.ts";
import { param } from "./filter.ts";
import { type ListInput, type Listing, listPage } from "./list.ts";
import { query } from "./query.ts";

export interface SkippedRow {
  id: string;
  file: string;
  /** Null where the whole file was skipped. */
  line: number | null;
  reason: string;
}

/** What the import named by `?import=` could not read. */
export const skippedList = query(
  (db, input: ListInput): Promise<Listing<SkippedRow>> =>
    listPage(db, input, {
      select: sql`
        SELECT s.id || ' ' || place AS id, skip ->> 'file' AS file, (skip ->> 'line')::float8 AS line, skip ->> 'reason' AS reason
        FROM import_sources l JOIN sources s ON s.id = l.source_id,
          jsonb_array_elements(s.skipped) WITH ORDINALITY AS skips(skip, place)
        WHERE l.import_id = ${param(input.params, "import")}`,
      sorts: { file: "file, line", reason: "reason, file, line" },
      defaultSort: "file",
      search: ["file", "reason"],
    }),
);
