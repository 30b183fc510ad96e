import type { Db } from "../db/db.ts";
import { allOf, joinSql, type Sql, sql, trusted } from "../db/sql.ts";
import { param, type SearchParams } from "./filter.ts";

export interface Paging {
  page: number;
  size: number;
  total: number;
}

/** One page of a list, as a DataTable takes it. */
export interface Listing<Row> extends Paging {
  rows: Row[];
  sort: string;
  descending: boolean;
  /** Of some fields, summed over every page. */
  totals?: Record<string, number>;
}

/** A list's URL parameters. `all` asks for every row at once, for an export. */
export interface ListInput {
  params: SearchParams;
  all?: boolean;
}

interface ListSpec {
  /** Every row of the list, filtered but unsorted. It has a unique `id`. */
  select: Sql;
  /** For each name that `?sort=` takes, the columns of `select` to order by, commas between. */
  sorts: Record<string, string>;
  /** `-count` is descending. */
  defaultSort: string;
  /** The columns of `select` that `?q=` searches. */
  search: string[];
  /** The columns of `select` to sum. */
  totals?: string[];
}

const PAGE_SIZE = 50;

/** For `search`: the label that pages show for a column's value. */
export function labelled(column: string, labels: Record<string, string>): string {
  const cases = Object.entries(labels).map(([value, label]) => `WHEN '${value}' THEN '${label}'`);
  return `CASE ${column} ${cases.join(" ")} END`;
}

/** Each word of `text` occurs in one of the columns, in any letter case. Nothing in it is a wildcard. */
export function searchCondition(text: string | null, columns: string[]): Sql {
  const haystack = trusted(`lower(concat_ws(' ', ${columns.join(", ")}))`);
  const words = (text ?? "").split(/\s+/).filter(Boolean).slice(0, 20);
  return allOf(...words.map((word) => sql`strpos(${haystack}, lower(${word})) > 0`));
}

/** Applies `?q=`, `?sort=` and `?page=`. A page past the end gives the last one. */
export async function listPage<Row>(
  db: Db,
  { params, all }: ListInput,
  spec: ListSpec,
): Promise<Listing<Row>> {
  const asked = param(params, "sort") ?? "";
  const order = Object.hasOwn(spec.sorts, asked.replace(/^-/, "")) ? asked : spec.defaultSort;
  const descending = order.startsWith("-");
  const sort = order.replace(/^-/, "");
  const keys = (spec.sorts[sort] ?? "id")
    .split(",")
    .map((key) => trusted(`${key} ${descending ? "DESC" : "ASC"} NULLS LAST`));
  const found = sql`(${spec.select}) AS list WHERE ${searchCondition(param(params, "q"), spec.search)}`;
  const sums = trusted((spec.totals ?? []).map((column) => `sum("${column}") OVER ()`).join(", "));
  const read = (page: number): Promise<(Row & { listTotal: number; listSums: (number | null)[] })[]> =>
    db.rows(sql`
      SELECT *, count(*) OVER () AS "listTotal", ARRAY[${sums}]::float8[] AS "listSums"
      FROM ${found} ORDER BY ${joinSql(keys, ", ")}, id
      ${all ? sql`` : sql`LIMIT ${PAGE_SIZE} OFFSET ${(page - 1) * PAGE_SIZE}`}`);
  let page = all ? 1 : pageOf(params);
  let rows = await read(page);
  if (rows.length === 0 && page > 1) {
    page = Math.max(1, Math.ceil(((await read(1))[0]?.listTotal ?? 0) / PAGE_SIZE));
    rows = await read(page);
  }
  const total = rows[0]?.listTotal ?? 0;
  return {
    rows: rows.map(({ listTotal, listSums, ...row }) => row as Row),
    total,
    page,
    size: PAGE_SIZE,
    sort,
    descending,
    totals:
      spec.totals &&
      Object.fromEntries(spec.totals.map((column, at) => [column, rows[0]?.listSums[at] ?? 0])),
  };
}

export function pageOf(params: SearchParams): number {
  const text = param(params, "page") ?? "";
  return /^[1-9]\d{0,6}$/.test(text) ? Number(text) : 1;
}

/** One page of a list that is in memory. A page past the end gives the last one. */
export function slicePage<Item>(all: Item[], asked: number, size = PAGE_SIZE): [Item[], Paging] {
  const page = Math.max(1, Math.min(asked, Math.ceil(all.length / size)));
  return [all.slice((page - 1) * size, page * size), { page, size, total: all.length }];
}
