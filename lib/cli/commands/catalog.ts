import { allPages } from "../../services/page.ts";
import { withBackend } from "../backend.ts";
import { handInSpool } from "../hand-in-spool.ts";
import { type Result, table } from "../output.ts";

export async function catalogCommand({ tool }: { tool?: string }): Promise<Result> {
  const patterns = await withBackend(async (backend) => {
    await handInSpool(backend);
    await backend.settle();
    return allPages((page) => backend.api("GET /patterns", { ...page, tool }));
  });
  if (patterns.length === 0) return { value: [], text: "The catalog is empty; `sancho import` fills it." };
  const rows = patterns.map(({ id, kind, count, sessions, retries, status, title }) => [
    id,
    kind,
    count,
    sessions,
    retries,
    status,
    title,
  ]);
  return {
    value: patterns,
    text: table(["ID", "KIND", "COUNT", "SESSIONS", "RETRIES", "STATUS", "PATTERN"], rows),
  };
}
