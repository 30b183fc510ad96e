import { DAY_MS, dayOf, UNDATED } from "../db/days.ts";
import { allOf, type Sql, sql, trusted } from "../db/sql.ts";
import { ANY_TRIAL, NO_TRIAL, TRIAL_PROJECT } from "../trials/runs.ts";

/** A URL's parameters, as Next gives them to a page. */
export type SearchParams = Record<string, string | string[] | undefined>;

export const FILTER_KEYS = ["tool", "project", "model", "period"] as const;
export type FilterKey = (typeof FILTER_KEYS)[number];

/**
 * What a figure's link adds to the filter, to open just its own rows. It is carried only to a pattern or a session.
 * A `command` of one space stands for the tool with no command.
 */
export const NARROWING_KEYS = ["harness", "under", "import", "calls", "rule", "command", "retries"] as const;
export type Narrowing = Partial<Record<(typeof NARROWING_KEYS)[number], string>>;

/** What narrows every page alike. Null means all. */
export interface Filter {
  /** A tool's name. */
  tool: string | null;
  project: string | null;
  model: string | null;
  /** UTC days from 1970, both ends included. Undated calls have day -1. */
  days: { from: number; to: number } | null;
  narrowing?: Narrowing;
}

export { DAY_MS, dayOf, UNDATED };

/** One parameter's text, or null. Postgres refuses NUL, so that is dropped. */
export function param(params: SearchParams, key: string): string | null {
  return [params[key]].flat()[0]?.replaceAll("\0", "") || null;
}

/** One parameter, if it is among `choices`. */
export function choice<Choice extends string>(
  params: SearchParams,
  key: string,
  choices: readonly Choice[],
): Choice | null {
  return choices.find((each) => each === param(params, key)) ?? null;
}

function parseDay(text: string): number {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : Number.NaN;
  // The parser takes February 30 for a day in March.
  return time >= 0 && new Date(time).toISOString().startsWith(text) ? time / DAY_MS : Number.NaN;
}

/** `30d`, `undated`, `2026-03-02` or `2026-03-02..2026-03-08`. Anything else is all time. */
function parsePeriod(period: string, now: number): Filter["days"] {
  if (period === "undated") return { from: UNDATED, to: UNDATED };
  const today = Math.floor(now / DAY_MS);
  if (/^[1-9]\d{0,3}d$/.test(period)) return { from: today - Number.parseInt(period, 10) + 1, to: today };
  const [from = Number.NaN, to = from, ...more] = period.split("..").map(parseDay);
  return to >= from && more.length === 0 ? { from, to } : null;
}

/** The `period` parameter for a run of days. */
export function periodOf(from: number, to: number): string {
  if (from === UNDATED) return "undated";
  return [...new Set([from, to])]
    .map((each) => new Date(each * DAY_MS).toISOString().slice(0, 10))
    .join("..");
}

export function parseFilter(params: SearchParams, now: number = Date.now()): Filter {
  return {
    tool: param(params, "tool"),
    project: param(params, "project"),
    model: param(params, "model"),
    days: parsePeriod(param(params, "period") ?? "", now),
  };
}

/** Whether it cuts across a pattern's mistakes, so that the totals stored on the pattern do not apply. */
export const cutsPatterns = (filter: Filter): boolean =>
  !!(filter.project || filter.model || filter.days || filter.narrowing);

/** For any table with `tool_id`, by its alias. */
export function toolCondition({ tool }: Filter, alias: string): Sql {
  return allOf(tool && sql`${trusted(alias)}.tool_id = (SELECT id FROM tools WHERE name = ${tool})`);
}

/** For any table with `project`, which holds a folder, and also tells a trial's calls from the others. */
export function projectCondition({ project }: Filter, alias: string): Sql {
  const column = sql`${trusted(alias)}.project`;
  if (project === ANY_TRIAL || project === NO_TRIAL)
    return sql`starts_with(${column}, ${TRIAL_PROJECT}) = ${project === ANY_TRIAL}`;
  // A name that is no project's may be a single folder's.
  return allOf(
    project &&
      sql`${column} = ANY(coalesce((SELECT array_agg(name) FROM folders WHERE project = ${project}), ARRAY[${project}]))`,
  );
}

/** For any table with `project` and `model`. */
export function originCondition(filter: Filter, alias: string): Sql {
  return allOf(
    projectCondition(filter, alias),
    filter.model && sql`${trusted(alias)}.model = ${filter.model}`,
  );
}

/** For a timestamp column: `m.time`. */
export function timeCondition({ days }: Filter, column: string): Sql {
  const time = trusted(column);
  if (!days) return sql`true`;
  if (days.to === UNDATED) return sql`${time} IS NULL`;
  return sql`${time} >= to_timestamp(${days.from * 86_400}) AND ${time} < to_timestamp(${(days.to + 1) * 86_400})`;
}

/** The whole filter, for a table with `tool_id`, `project`, `model` and `time`, such as `mistakes`. */
export function eventCondition(filter: Filter, alias: string): Sql {
  return allOf(
    toolCondition(filter, alias),
    originCondition(filter, alias),
    timeCondition(filter, `${alias}.time`),
  );
}

/** The whole filter, for a rollup by `day`, such as `tool_usage`. */
export function usageCondition(filter: Filter, alias: string): Sql {
  const { days } = filter;
  return allOf(
    toolCondition(filter, alias),
    originCondition(filter, alias),
    days && sql`${trusted(alias)}.day BETWEEN ${days.from} AND ${days.to}`,
  );
}

/**
 * The filter's `calls` and `mistaken` by day, project, model, harness and release. One tool is judged by all
 * the calls that ran it; all tools together, by each call once.
 */
export function usageRows(filter: Filter): Sql {
  const source = trusted(filter.tool ? "invoked AS calls FROM tool_usage" : "calls FROM day_usage");
  return sql`(SELECT day, project, model, harness, release, mistaken, ${source} u WHERE ${usageCondition(filter, "u")}) u`;
}
