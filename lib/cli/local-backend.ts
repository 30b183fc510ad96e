import { setTimeout as sleep } from "node:timers/promises";
import { apiIn } from "../api/local.ts";
import { catchUp, tidyUp } from "../services/catch-up.ts";
import { type Context, OWNER } from "../services/context.ts";
import type { Database } from "../services/open.ts";
import { isRedactionDue } from "../services/redaction/stale.ts";
import { hasTeam } from "../services/team/actors.ts";
import { type Backend, POLL_MS } from "./backend.ts";
import { note } from "./output.ts";

export async function localBackend(database: Database): Promise<Backend> {
  const context: Context = { db: database, actor: OWNER, alone: !(await hasTeam(database)), wake: () => {} };
  const api = apiIn(context);
  const backend: Backend = {
    api,
    context,
    async settle() {
      await tidyUp(database);
      const asked = new Date((await api("GET /status", {})).now);
      // On Postgres a server may be holding some of the work.
      for (let since = await catchUp(database); since && since <= asked; since = await catchUp(database))
        await sleep(POLL_MS);
    },
  };
  // Or the first command after an upgrade could print, or back up, what an earlier release let through.
  if (await isRedactionDue(database)) {
    note("Redacting what is stored again, after an upgrade or a new term…");
    await backend.settle();
  }
  return backend;
}
