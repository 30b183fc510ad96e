import { sql } from "../db/sql.ts";
import type { Category, Kind } from "../diagnose/mistake.ts";
import type { Mistake } from "../generated/prisma/client.ts";
import { groupBy } from "../memo.ts";
import { loadCalls, type StoredCall } from "../services/calls/rows.ts";
import { loadRemedies } from "../services/decisions/precaution.ts";
import type { Totals } from "../services/patterns/totals.ts";
import { absorbedInTrial } from "../services/trials/read.ts";
import { trialOfProject } from "../trials/runs.ts";
import { cutsPatterns, type Filter, param, parseFilter, type SearchParams } from "./filter.ts";
import { type Paging, pageOf, slicePage } from "./list.ts";
import { ABSORBED } from "./narrowing.ts";
import { totalsOf } from "./pattern-figures.ts";
import { query } from "./query.ts";
import { REFUSED, type SessionRow, sessionFilter, sessionRows } from "./session-list.ts";

export interface TimelineMistake
  extends Pick<Mistake, "callId" | "ordinal" | "patternId" | "token" | "silent" | "fixCallId">,
    Pick<Totals, "retries" | "tokens" | "estimated"> {
  kind: Kind;
  category: Category;
  error: string | null;
  printed: boolean;
}

export interface TimelineCall extends StoredCall {
  /** Its place in the session, from 1. */
  number: number;
  mistakes: TimelineMistake[];
  fixes: boolean;
  /** A rule refused it. */
  refused: boolean;
  /** A rule rewrote it, and it worked. */
  absorbed: boolean;
}

export interface Timeline extends Paging {
  session: SessionRow;
  totals: Totals;
  /** The part of it that the filter takes; null where there is no filter. */
  within: (Totals & Pick<SessionRow, "calls" | "mistaken" | "output">) | null;
  /** Each is a lone call, or a retry chain: a mistake and the calls spent on it. */
  entries: TimelineCall[][];
  chains: number;
}

type Chain = Pick<Mistake, "callId" | "chain" | "fixCallId">;

const PAGE_SIZE = 100;

/** Gathers each chain at the place of its first call. Chains that share a call become one. */
function gather(order: number[], chains: Chain[]): number[][] {
  const parents = new Map<number, number>();
  const rootOf = (id: number): number => {
    let root = id;
    for (let next = parents.get(root); next !== undefined; next = parents.get(root)) root = next;
    if (root !== id) parents.set(id, root);
    return root;
  };
  for (const { callId, chain } of chains) {
    for (const id of chain) if (rootOf(id) !== rootOf(callId)) parents.set(rootOf(id), rootOf(callId));
  }
  return [...groupBy(order, rootOf).values()];
}

/** Orders the whole session by ids alone, and reads the text of one page. `?call=` picks the page that holds it. */
export const sessionTimeline = query(
  async (db, id: string, params: SearchParams): Promise<Timeline | null> => {
    const rowUnder = async (filter: Filter | null): Promise<SessionRow | undefined> =>
      (await db.rows<SessionRow>(sql`SELECT * FROM (${sessionRows(filter)}) s WHERE id = ${id}`))[0];
    const session = await rowUnder(null);
    if (!session) return null;
    const filter = sessionFilter(params);
    const ofSession = sql`m.session_id = ${id}`;
    const within =
      filter.tool || cutsPatterns(filter)
        ? {
            calls: 0,
            mistaken: 0,
            output: null,
            ...(await rowUnder(filter)),
            ...(await totalsOf(db, filter, ofSession)),
          }
        : null;
    const [found] = await db.rows<{ ids: number[] | null }>(sql`
    SELECT array_agg(id ORDER BY time NULLS FIRST, position, key COLLATE "C") AS ids FROM calls WHERE session_id = ${id}`);
    const order = found?.ids ?? [];
    const chains = await db.prisma.mistake.findMany({
      where: { sessionId: id },
      select: { callId: true, chain: true, fixCallId: true },
    });
    const mistaken = new Set(chains.map((chain) => chain.callId));
    const everything = gather(order, chains);
    const troubled = everything.filter((group) => group.some((call) => mistaken.has(call)));
    const groups = param(params, "tab") === "mistakes" ? troubled : everything;

    const sought = groups.findIndex((group) => group.includes(Number(param(params, "call"))));
    const asked = sought >= 0 ? Math.floor(sought / PAGE_SIZE) + 1 : pageOf(params);
    const [shown, paging] = slicePage(groups, asked, PAGE_SIZE);

    const calls = new Map(
      (await loadCalls(db, sql`c.id = ANY(${shown.flat()}::int[])`)).map((call) => [call.rowId, call]),
    );
    const mistakes = await db.rows<TimelineMistake>(sql`
    SELECT m.call_id AS "callId", m.ordinal, m.pattern_id AS "patternId", m.kind, m.token, m.silent, m.fix_call_id AS "fixCallId",
      coalesce(p.category_override, p.category) AS category, m.detail ->> 'error' AS error,
      coalesce((m.detail ->> 'printed')::bool, NOT m.silent) AS printed, m.retries, m.tokens, m.estimated
    FROM mistakes m JOIN patterns p ON p.id = m.pattern_id WHERE m.call_id = ANY(${shown.flat()}::int[]) ORDER BY m.ordinal`);
    const remedies = trialOfProject(session.project) && (await loadRemedies(db));
    const absorbed = remedies
      ? absorbedInTrial(remedies)
      : sql`EXISTS (SELECT FROM hits h WHERE call_id = c.id AND ${ABSORBED})`;
    const fates = await db.rows<{ id: number; refused: boolean; absorbed: boolean }>(sql`
    SELECT id, ${REFUSED} AS refused, ${absorbed} AS absorbed FROM calls c WHERE id = ANY(${shown.flat()}::int[])`);
    const fixes = new Set(chains.map((chain) => chain.fixCallId));
    const describe = (rowId: number): TimelineCall[] => {
      const call = calls.get(rowId);
      if (!call) return [];
      const own = mistakes.filter((mistake) => mistake.callId === rowId);
      const { refused = false, absorbed = false } = fates.find((fate) => fate.id === rowId) ?? {};
      const number = order.indexOf(rowId) + 1;
      return [{ ...call, number, mistakes: own, fixes: fixes.has(rowId), refused, absorbed }];
    };
    return {
      session,
      totals: await totalsOf(db, parseFilter({}), ofSession),
      within,
      entries: shown.map((group) => group.flatMap(describe)),
      chains: troubled.length,
      ...paging,
    };
  },
);
