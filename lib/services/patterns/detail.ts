import { sql } from "../../db/sql.ts";

/** What a title needs beyond the row of the pattern `p`: the detail that its own mistakes share. */
export const PATTERN_DETAIL = sql`(
  SELECT own.detail -> 'fingerprint' ->> 'detail' FROM mistakes own
  WHERE own.pattern_id = coalesce(p.merged_into_id, p.id) AND own.origin_id = p.id AND own.kind = p.kind
    AND own.detail IS NOT NULL
  ORDER BY own.time DESC LIMIT 1)`;
