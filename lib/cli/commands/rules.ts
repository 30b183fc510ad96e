import type { RouteInput } from "../../api/client.ts";
import { SanchoError } from "../../errors.ts";
import { plural } from "../../plural.ts";
import { allPages } from "../../services/page.ts";
import { type Backend, withBackend } from "../backend.ts";
import { note, type Result, readText, table } from "../output.ts";

type Filter = Pick<RouteInput<"GET /rules">, "tool" | "status">;

/** Every `rules` command prints the rules that it concerned. `act` gives their ids, or null for all. */
async function showRules(
  act: (backend: Backend) => Promise<string[] | null>,
  { tool, status }: Filter = {},
): Promise<Result> {
  const rules = await withBackend(async (backend) => {
    await backend.settle();
    const ids = await act(backend);
    const all = await allPages((page) => backend.api("GET /rules", { ...page, tool, status }));
    return all.filter((rule) => !ids || ids.includes(rule.id));
  });
  if (rules.length === 0) return { value: [], text: "No rules." };
  const rows = rules.map(({ id, type, status, recommended, absorbed, summary, edit }) => {
    const standing = status === "proposed" && recommended ? "recommended" : status;
    return [id, type, edit ? `${standing}, edit ${edit.status}` : standing, absorbed, summary];
  });
  return { value: rules, text: table(["ID", "TYPE", "STATUS", "ABSORBS", "RULE"], rows) };
}

export const listRulesCommand = (filter: Filter): Promise<Result> => showRules(async () => null, filter);

export function approveRulesCommand(
  ids: string[],
  { recommended }: { recommended?: boolean },
): Promise<Result> {
  if (ids.length > 0 === Boolean(recommended))
    throw new SanchoError("usage", "Give either the ids of rules or --recommended.");
  return showRules(async ({ api }) => {
    const { approved, refused } = await api("POST /rules/approve", recommended ? { recommended } : { ids });
    for (const { id, reason } of refused) note(`Left ${id} as it is. ${reason}`);
    note(`Approved ${plural(approved.length, "rule")}; \`sancho release\` publishes.`);
    return approved;
  });
}

export function declineRulesCommand(ids: string[]): Promise<Result> {
  return showRules(async ({ api }) => (await api("POST /rules/decline", { ids })).ids);
}

export function retireRulesCommand(ids: string[]): Promise<Result> {
  return showRules(async ({ api }) => (await api("POST /rules/retire", { ids })).ids);
}

export function importRulesCommand(path: string, { approve }: { approve?: boolean }): Promise<Result> {
  const text = readText(path);
  return showRules(async ({ api, settle }) => {
    const { ids, added, changed, unapproved: revisions } = await api("POST /rules/import", { text });
    note(`Read ${plural(ids.length, "rule")}: ${added} new, ${changed} changed.`);
    // Only the file's own revisions, and never somebody's edit of one. An older dashboard does not name them.
    const waiting = revisions ? Object.keys(revisions) : ids;
    if (approve && waiting.length > 0) await api("POST /rules/approve", { ids: waiting, revisions });
    else if (added + changed > 0)
      note("They await approval: `sancho rules approve ID…`, or import with --approve.");
    await settle();
    return ids;
  });
}
