import { setTimeout as sleep } from "node:timers/promises";
import { apiIn } from "../api/local.ts";
import { catchUp, tidyUp } from "../services/catch-up.ts";
import { type Context, OWNER } from "../services/context.ts";
import type { Database } from "../services/open.ts";
import { hasTeam } from "../services/team/actors.ts";
import { type Backend, POLL_MS } from "./backend.ts";

export async function localBackend(database: Database): Promise<Backend> {
  const context: Context = { db: database, actor: OWNER, alone: !(await hasTeam(database)), wake: () => {} };
  const api = apiIn(context);
  return {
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
}
