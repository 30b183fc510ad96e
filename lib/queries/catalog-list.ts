import type { Db } from "../db/db.ts";
import { allOf, type Sql, sql } from "../db/sql.ts";
import { CATEGORIES, type Category, KINDS } from "../diagnose/mistake.ts";
import type { PatternName } from "../diagnose/title.ts";
import type { Pattern } from "../generated/prisma/client.ts";
import { PATTERN_DETAIL } from "../services/patterns/detail.ts";
import type { Totals } from "../services/patterns/totals.ts";
import { choice, param, type SearchParams } from "./filter.ts";
import { CATEGORY_LABELS, KIND_LABELS } from "./labels.ts";
import { type ListInput, type Listing, labelled, listPage } from "./list.ts";
import { parseNarrowed } from "./narrowing.ts";
import { patternFigures } from "./pattern-figures.ts";
import { query } from "./query.ts";

/** A pattern, with all that its title needs. */
export interface NamedPattern extends Required<PatternName> {
  id: string;
  param: string;
}

export interface CatalogRow
  extends NamedPattern,
    Totals,
    Pick<Pattern, "toolId" | "fix" | "status" | "snoozedUntil" | "dismissReason" | "layer"> {
  category: Category;
  categoryOverride: Category | null;

  review: "new" | "open" | "snoozed" | "dismissed";
}

/** FROM and WHERE for the patterns `p` that the URL selects, with their tools `t` and their figures `f`. */
export function listedPatterns(params: SearchParams): Sql {
  const status = param(params, "status");
  const category = choice(params, "category", CATEGORIES);
  const kind = choice(params, "kind", KINDS);
  const layer = choice(params, "layer", ["1", "2"]);
  return sql`FROM ${patternFigures(parseNarrowed(params))} JOIN tools t ON t.id = p.tool_id WHERE ${allOf(
    sql`p.merged_into_id IS NULL`,
    status && sql`p.status = ${status}`,
    category && sql`coalesce(p.category_override, p.category) = ${category}`,
    kind && sql`p.kind = ${kind}`,
    layer && sql`p.layer = ${Number(layer)}`,
  )}`;
}

export const CATALOG_ROW = sql`
  p.id, t.name AS tool, p.tool_id AS "toolId", p.kind, p.command, p.param, p.token, p.replacement, p.wrong,
  ${PATTERN_DETAIL},
  p.fix, coalesce(p.category_override, p.category) AS category, p.category_override AS "categoryOverride",
  p.status, p.review, p.snoozed_until AS "snoozedUntil",
  p.dismiss_reason AS "dismissReason", p.layer, f.count, f.sessions, f.retries, f.wasted, f.tokens, f."durationMs",
  f.estimated, f."firstSeen", f."lastSeen"`;

/** The text that a pattern's row shows, for a search of `CatalogRow`s. */
export const PATTERN_WORDS = [
  ...["tool", "command", "param", "token", "replacement", "status"],
  labelled("kind", KIND_LABELS),
  labelled("category", CATEGORY_LABELS),
];

/** Every pattern that the URL selects, as `CatalogRow`s. */
export const catalogRows = (params: SearchParams): Sql =>
  sql`SELECT ${CATALOG_ROW} ${listedPatterns(params)}`;

export const catalogList = query(
  (db: Db, input: ListInput): Promise<Listing<CatalogRow>> =>
    listPage(db, input, {
      select: catalogRows(input.params),
      sorts: {
        tool: "tool, command",
        category: "category",
        status: "status",
        count: "count, sessions",
        sessions: "sessions, count, tokens",
        retries: "retries, count, tokens",
        wasted: "wasted, tokens",
        tokens: "tokens",
        time: `"durationMs"`,
        firstSeen: `"firstSeen"`,
        lastSeen: `"lastSeen"`,
      },
      defaultSort: "-wasted",
      search: [...PATTERN_WORDS, "id", "wrong", "fix"],
      totals: ["count", "retries", "wasted", "tokens", "durationMs"],
    }),
);
