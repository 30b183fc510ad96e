import { type Sql, sql } from "../db/sql.ts";
import { mistakeDays } from "../services/patterns/mistake-days.ts";
import { eventCondition, type Filter, usageCondition } from "./filter.ts";

/** The filter's mistakes as rows `d` of `mistake_days`. That knows no project or model, so those are counted afresh. */
export function mistakeRows(filter: Filter): Sql {
  return filter.project || filter.model
    ? sql`(${mistakeDays(eventCondition(filter, "m"))}) d`
    : sql`(SELECT * FROM mistake_days d WHERE ${usageCondition(filter, "d")}) d`;
}
