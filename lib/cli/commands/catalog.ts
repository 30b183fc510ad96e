import { allPages } from "../../services/page.ts";
import { withBackend } from "../backend.ts";
import { handInSpool } from "../hand-in-spool.ts";
import { printResult, table } from "../output.ts";

export async function catalogCommand({ json, tool }: { json?: boolean; tool?: string }): Promise<void> {
  const patterns = await withBackend(async (backend) => {
    await handInSpool(backend);
    await backend.settle();
    return allPages((page) => backend.api("GET /patterns", { ...page, tool }));
  });
  await printResult(json, patterns, () => {
    if (patterns.length === 0) return "The catalog is empty; `sancho import` fills it.";
    const rows = patterns.map(({ id, kind, count, sessions, retries, status, title }) => [
      id,
      kind,
      count,
      sessions,
      retries,
      status,
      title,
    ]);
    return table(["ID", "KIND", "COUNT", "SESSIONS", "RETRIES", "STATUS", "PATTERN"], rows);
  });
}
