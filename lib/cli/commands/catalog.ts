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
    const rows = patterns.map(
      ({ id, tool: name, kind, token, replacement, count, sessions, retries, status }) => {
        const spelling = [token, replacement].filter(Boolean).join(" → ");
        return [id, name, kind, spelling, count, sessions, retries, status];
      },
    );
    return table(["ID", "TOOL", "KIND", "WRONG → RIGHT", "COUNT", "SESSIONS", "RETRIES", "STATUS"], rows);
  });
}
