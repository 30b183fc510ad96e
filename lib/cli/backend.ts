import { setTimeout as sleep } from "node:timers/promises";
import { type Api, apiAt } from "../api/client.ts";
import { routes } from "../api/routes.ts";
import { SanchoError } from "../errors.ts";
import { catchUp, tidyUp } from "../services/catch-up.ts";
import { type Context, OWNER } from "../services/context.ts";
import { type Database, openDatabase } from "../services/open.ts";
import { note } from "./output.ts";

/** The same verbs, whether they run here or in a dashboard. */
export interface Backend {
  api: Api;
  /** Set when they run here. */
  context?: Context;
  /** Returns once everything that has been sent so far is diagnosed. */
  settle(): Promise<void>;
}

export const POLL_MS = 150;

function remote(url: string, token: string | undefined): Backend {
  if (!/^https?:\/\//.test(url))
    throw new SanchoError("usage", "SANCHO_URL must start with http:// or https://.");
  const api = apiAt(url.replace(/\/+$/, ""), token);
  return {
    api,
    async settle() {
      let status = await api("GET /status", {});
      const asked = status.now;
      while (status.pendingSince && status.pendingSince <= asked) {
        await sleep(POLL_MS);
        status = await api("GET /status", {});
      }
    },
  };
}

function local(database: Database): Backend {
  const context: Context = { db: database, actor: OWNER, alone: true, wake: () => {} };
  const call = (route: keyof typeof routes, input: never): Promise<unknown> => routes[route](context, input);
  return {
    api: call as Api,
    context,
    async settle() {
      await tidyUp(database);
      const asked = new Date((await routes["GET /status"](context, {})).now);
      // On Postgres a server may be holding some of the work.
      for (let since = await catchUp(database); since && since <= asked; since = await catchUp(database))
        await sleep(POLL_MS);
    },
  };
}

export const noteWaiting = (): void =>
  note("Waiting for another sancho command to finish with the database…");

export async function withBackend<Result>(work: (backend: Backend) => Promise<Result>): Promise<Result> {
  if (process.env.SANCHO_URL) return work(remote(process.env.SANCHO_URL, process.env.SANCHO_TOKEN));
  const opened = await openDatabase(noteWaiting);
  if ("dashboard" in opened) return work(remote(opened.dashboard.url, opened.dashboard.token));
  try {
    return await work(local(opened.database));
  } finally {
    await opened.database.close();
  }
}

export async function allPages<Item>(
  page: (input: { cursor?: string; limit: number }) => Promise<{ items: Item[]; nextCursor: string | null }>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const next = await page({ cursor, limit: 1000 });
    items.push(...next.items);
    cursor = next.nextCursor ?? undefined;
  } while (cursor);
  return items;
}
