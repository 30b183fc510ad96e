import { sql } from "../db/sql.ts";
import { LAYERS, type Layer } from "../runtime/decision.ts";
import { eventCondition, type Filter, usageRows } from "./filter.ts";
import { FIXED, SLIPPED } from "./narrowing.ts";
import { query } from "./query.ts";

export interface LayerFunnel {
  /** Calls that a release is known to have handled. */
  calls: number;
  /** Each call counts once, for the last layer that acted on it. */
  layers: { layer: Layer; fixed: number; stopped: number; hinted: number }[];
  /** Those that held a mistake which no layer fixed, stopped or answered. */
  slipped: number;
}

export const layerFunnel = query(async (db, filter: Filter): Promise<LayerFunnel> => {
  const [totals = { calls: 0, slipped: 0 }] = await db.rows<Omit<LayerFunnel, "layers">>(sql`SELECT
    (SELECT coalesce(sum(calls), 0) FROM ${usageRows(filter)} WHERE release > 0) AS calls,
    (SELECT count(DISTINCT call_id) FROM mistakes m WHERE ${SLIPPED} AND ${eventCondition(filter, "m")}) AS slipped`);
  const rows = await db.rows<LayerFunnel["layers"][number]>(sql`
    SELECT layer, count(*) FILTER (WHERE ${FIXED}) AS fixed,
      count(*) FILTER (WHERE effect = 'rejected') AS stopped, count(*) FILTER (WHERE effect = 'hinted') AS hinted
    FROM hits h WHERE decisive AND call_id IS NOT NULL AND ${eventCondition(filter, "h")} GROUP BY 1`);
  const layers = LAYERS.map(
    (layer) => rows.find((row) => row.layer === layer) ?? { layer, fixed: 0, stopped: 0, hinted: 0 },
  );
  return { ...totals, layers };
});
