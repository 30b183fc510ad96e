import { sql } from "../db/sql.ts";
import { loadTrials, summaryOf, type TrialSummary } from "../services/trials/read.ts";
import { type ListInput, type Listing, listPage } from "./list.ts";
import { query } from "./query.ts";

export const trialList = query(async (db, input: ListInput): Promise<Listing<TrialSummary>> => {
  const page = await listPage<{ id: string }>(db, input, {
    select: sql`SELECT id, name, tool, agent, started_at FROM trials`,
    sorts: { name: "name, started_at", tool: "tool, started_at", started: "started_at" },
    defaultSort: "-started",
    search: ["id", "name", "tool", "agent"],
  });
  const trials = await loadTrials(
    db,
    page.rows.map((row) => row.id),
  );
  return { ...page, rows: trials.map(summaryOf) };
});
