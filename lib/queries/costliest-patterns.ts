import { sql } from "../db/sql.ts";
import { type CatalogRow, catalogRows } from "./catalog-list.ts";
import { FILTER_KEYS, type SearchParams } from "./filter.ts";
import { query } from "./query.ts";

/** The top of the catalog, without what people have dismissed. */
export const costliestPatterns = query((db, params: SearchParams): Promise<CatalogRow[]> => {
  const filter = Object.fromEntries(FILTER_KEYS.map((key) => [key, params[key]]));
  return db.rows(sql`
    SELECT * FROM (${catalogRows(filter)}) p WHERE status <> 'dismissed' AND count > 0
    ORDER BY wasted DESC, tokens DESC, id LIMIT 3`);
});
