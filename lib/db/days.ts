import { type Sql, trusted } from "./sql.ts";

// A rollup's `day` counts UTC days from 1970.
export const DAY_MS = 86_400_000;
export const UNDATED = -1;

export const dayAt = (time: number | null): number => (time === null ? UNDATED : Math.floor(time / DAY_MS));

/** `dayAt`, for a timestamp column. */
export function dayOf(column: string): Sql {
  return trusted(`coalesce(floor(date_part('epoch', ${column}) / 86400)::int, ${UNDATED})`);
}
