import { joinSql, type Sql, sql, trusted } from "../db/sql.ts";
import { listedPatterns } from "./catalog-list.ts";
import type { SearchParams } from "./filter.ts";
import { query } from "./query.ts";

export const TRIAGE_TABS = ["inbox", "mine", "open", "snoozed", "dismissed"] as const;
export type TriageTab = (typeof TRIAGE_TABS)[number];

const LAST_REVIEW = sql`
  FROM audit a WHERE subject = p.id AND action = 'pattern.review' AND NOT EXISTS (
    SELECT FROM audit WHERE subject = p.id AND action = 'pattern.undo' AND detail -> 'change' = a.detail -> 'change')
  ORDER BY id DESC LIMIT 1`;

// A pattern that someone has looked at stays out of the inbox until it happens again.
const UNSEEN = sql`coalesce(p.last_seen > (SELECT time ${LAST_REVIEW}), (SELECT false ${LAST_REVIEW}), true)`;

const INBOX = sql`(p.status = 'new'
  OR (p.status = 'regressed' AND (${UNSEEN} OR p.regressed_at > (SELECT time ${LAST_REVIEW})))
  OR (p.status = 'open' AND p.last_seen > (SELECT max(created_at) FROM releases) AND ${UNSEEN})
  OR (p.status = 'open' AND (SELECT detail ->> 'review' ${LAST_REVIEW}) = 'snoozed')
  OR (p.status = 'snoozed' AND p.snoozed_until <= now()))`;

/** Which patterns `p` a tab lists. */
export function tabCondition(tab: TriageTab, me: string): Sql {
  return {
    inbox: INBOX,
    mine: sql`p.assignee = ${me} AND p.status IN ('new', 'open', 'regressed')`,
    open: sql`p.status IN ('open', 'regressed')`,
    snoozed: sql`p.status = 'snoozed'`,
    dismissed: sql`p.status = 'dismissed'`,
  }[tab];
}

export const triageCounts = query(
  async (db, params: SearchParams, me: string): Promise<Partial<Record<TriageTab, number>>> => {
    const counts = TRIAGE_TABS.map(
      (tab) => sql`count(*) FILTER (WHERE ${tabCondition(tab, me)}) AS ${trusted(tab)}`,
    );
    const [row = {}] = await db.rows<Record<TriageTab, number>>(sql`
      SELECT ${joinSql(counts, ", ")} ${listedPatterns(params)}`);
    return row;
  },
);

/** The unfiltered inbox, which the sidebar of every page shows. */
export const inboxCount = query(async (db): Promise<number> => {
  const [row] = await db.rows<{ count: number }>(sql`
    SELECT count(*) AS count FROM patterns p WHERE merged_into_id IS NULL AND (count > 0 OR written) AND ${INBOX}`);
  return row?.count ?? 0;
});
