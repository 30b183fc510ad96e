import { allOf, joinSql, type Sql, sql } from "../db/sql.ts";
import { LAYERS } from "../runtime/decision.ts";
import { suppliedCalls } from "../services/imports/supplied.ts";
import { CHAIN_LENGTH } from "../services/patterns/mistake-days.ts";
import {
  eventCondition,
  type Filter,
  NARROWING_KEYS,
  type Narrowing,
  param,
  parseFilter,
  type SearchParams,
  toolCondition,
} from "./filter.ts";

/** The filter, with whatever a figure's link added to it. */
export function parseNarrowed(params: SearchParams): Filter {
  const entries = NARROWING_KEYS.map((key) => [key, param(params, key)]).filter(([, value]) => value);
  const narrowing: Narrowing | undefined = entries.length > 0 ? Object.fromEntries(entries) : undefined;
  return { ...parseFilter(params), narrowing };
}

// What became of a wrong call that a release handled: for hits `h`, and for mistakes `m`.
export const ABSORBED = sql`h.effect = 'absorbed'`;
export const FIXED = sql`(${ABSORBED} OR (h.effect = 'retried' AND h.worked))`;
export const ADVISED = sql`h.effect IN ('rejected', 'hinted')`;
export const SLIPPED = sql`m.release > 0 AND NOT m.answered`;

function callsOfFate(filter: Filter, fate: string): Sql {
  if (fate === "slipped")
    return sql`SELECT call_id FROM mistakes m WHERE ${SLIPPED} AND ${eventCondition(filter, "m")}`;
  const under = filter.narrowing?.under;
  const isLayer = LAYERS.some((layer) => layer === fate);
  return sql`SELECT call_id FROM hits h WHERE ${allOf(
    isLayer
      ? sql`h.decisive AND h.layer = ${fate} AND (${FIXED} OR ${ADVISED})`
      : sql`${fate === "absorbed"} AND ${ABSORBED}`,
    under && sql`h.release::text = ${under}`,
    eventCondition(filter, "h"),
  )}`;
}

/** The ids of the calls that `?import=`, `?calls=` and `?rule=` single out; null if none does. */
export function singledOut(filter: Filter): Sql | null {
  const { import: id, calls, rule } = filter.narrowing ?? {};
  const sets = [
    ...(id ? [suppliedCalls(sql`${id}`)] : []),
    ...(calls ? [callsOfFate(filter, calls)] : []),
    ...(rule
      ? [sql`SELECT call_id FROM hits h WHERE rule_id = ${rule} AND ${toolCondition(filter, "h")}`]
      : []),
  ];
  return sets.length > 0 ? joinSql(sets, " INTERSECT ") : null;
}

/** For rows `u` of a session's usage, or of `tool_usage`. */
export function agentCondition({ narrowing: { harness, under } = {} }: Filter): Sql {
  return allOf(harness && sql`u.harness = ${harness}`, under && sql`u.era::text = ${under}`);
}

/** The mistakes `m` that a page counts. */
export function mistakeCondition(filter: Filter): Sql {
  const { harness, under, command, retries } = filter.narrowing ?? {};
  const calls = singledOut(filter);
  return allOf(
    eventCondition(filter, "m"),
    harness && sql`m.harness = ${harness}`,
    under && sql`m.era::text = ${under}`,
    command && sql`m.command = trim(${command})`,
    retries && sql`${CHAIN_LENGTH}::text = ${retries}`,
    calls ? sql`m.call_id IN (${calls})` : null,
  );
}
