import { allOf, type Sql, sql } from "../db/sql.ts";
import { shippedPacks } from "../packs/packs.ts";
import { ruleTypesOf } from "../rules/layer.ts";
import { LAYERS } from "../runtime/decision.ts";
import type { RuleType } from "../runtime/rule.ts";
import { RULE_STATUSES, type RuleState } from "../services/rules/state.ts";
import { choice, param, parseFilter, type SearchParams, toolCondition } from "./filter.ts";
import { type ListInput, type Listing, listPage } from "./list.ts";
import { query } from "./query.ts";
import { AWAITS_REVIEW, EDIT_STATE, FORESEEN, type RuleView } from "./rule-views.ts";

export interface RuleRow
  extends Pick<RuleView, "id" | "summary" | "origin" | "recommended" | "author">,
    RuleState {
  tool: string;
  type: RuleType;
  foreseen: boolean;
  problems: number;
  /** From its backtest; null where it has none. */
  mistakes: number | null;
  handled: number | null;
  working: number | null;
  changed: number | null;
  tokensSaved: number;
  /** Since its first release; null before it. */
  hits: number | null;
  /** The current release holds this revision. */
  released: boolean;
  updatedAt: Date;
}

/** An approved rule whose edit awaits a decision is listed among the proposals too. */
const listedAs = (status: RuleState["status"]): Sql =>
  status === "proposed"
    ? sql`r.status = 'proposed' OR r.id IN (SELECT rule_id FROM rule_edits WHERE status = 'proposed')`
    : sql`r.status = ${status}`;

export const ruleList = query((db, input: ListInput): Promise<Listing<RuleRow>> => {
  const status = choice(input.params, "tab", RULE_STATUSES);
  const type = param(input.params, "type");
  const layer = choice(input.params, "layer", LAYERS);
  const pack = param(input.params, "pack");
  const packed = pack && (shippedPacks().find(({ name }) => name === pack)?.rules ?? []).map(({ id }) => id);
  return listPage(db, input, {
    select: sql`
      SELECT r.id, r.summary, r.status, r.origin, r.recommended, r.revision, r.type, t.name AS tool, v.author,
        ${EDIT_STATE} AS edit, ${FORESEEN} AS foreseen,
        jsonb_array_length(r.problems) AS problems, b.mistakes, b.absorbed + b.answered AS handled, b.working, b.changed,
        r.tokens_saved AS "tokensSaved", v.created_at AS "updatedAt",
        CASE WHEN EXISTS (SELECT FROM release_rules WHERE rule_id = r.id)
          THEN (SELECT count(*) FROM hits WHERE rule_id = r.id) END AS hits,
        EXISTS (SELECT FROM release_rules WHERE rule_id = r.id AND revision = r.revision
          AND release_number = (SELECT max(number) FROM releases)) AS released
      FROM rules r JOIN tools t ON t.id = r.tool_id
      JOIN rule_revisions v ON v.rule_id = r.id AND v.revision = r.revision
      LEFT JOIN json_to_record(r.tally)
        AS b(mistakes int, absorbed int, answered int, working int, changed int) ON true
      WHERE ${allOf(toolCondition(parseFilter(input.params), "r"), status && listedAs(status), packed && sql`r.id = ANY(${packed})`, type && sql`r.type = ${type}`, layer && sql`r.type = ANY(${ruleTypesOf(layer)})`)}`,
    sorts: {
      rule: "summary",
      type: "type",
      status: "status, recommended",
      handled: `handled, "tokensSaved"`,
      changed: "changed",
      hits: "hits",
      tokens: `"tokensSaved"`,
      updated: `"updatedAt"`,
    },
    defaultSort: "-handled",
    search: ["id", "summary", "type", "tool", "status", "author"],
  });
});

export type RuleCounts = Partial<Record<RuleView["status"] | "all" | "recommended", number>>;

export const ruleCounts = query(async (db, params: SearchParams): Promise<RuleCounts> => {
  const [counts = {}] = await db.rows<RuleCounts>(sql`
    SELECT count(*) AS "all", count(*) FILTER (WHERE ${listedAs("proposed")}) AS proposed,
      count(*) FILTER (WHERE status = 'approved') AS approved, count(*) FILTER (WHERE status = 'declined') AS declined,
      count(*) FILTER (WHERE status = 'retired') AS retired, count(*) FILTER (WHERE ${AWAITS_REVIEW}) AS recommended
    FROM rules r WHERE ${toolCondition(parseFilter(params), "r")}`);
  return counts;
});
