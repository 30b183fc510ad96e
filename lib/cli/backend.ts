import { setTimeout as sleep } from "node:timers/promises";
import { type Api, apiAt } from "../api/client.ts";
import { NO_WORKER, SanchoError } from "../errors.ts";
import type { Context } from "../services/context.ts";
import { openDatabase } from "../services/open.ts";
import { isUrl } from "../url.ts";
import { note } from "./output.ts";

export interface Remote {
  url: string;
  token?: string;
}

/** The same verbs, whether they run here, in `context`, or in a `remote` dashboard. */
export type Backend = {
  api: Api;
  /** Returns once everything that has been sent so far is diagnosed. */
  settle(): Promise<void>;
} & ({ context: Context; remote?: undefined } | { context?: undefined; remote: Remote });

export const POLL_MS = 150;

let toldOfNoWorker = false;

export function noteUnattended({ unattended }: { unattended: boolean }): void {
  if (unattended && !toldOfNoWorker) note(NO_WORKER);
  toldOfNoWorker ||= unattended;
}

function remote(address: string, token: string | undefined): Backend {
  if (!isUrl(address)) throw new SanchoError("usage", "SANCHO_URL must start with http:// or https://.");
  const url = address.replace(/\/+$/, "");
  const api = apiAt(url, token);
  return {
    api,
    remote: { url, token },
    async settle() {
      let status = await api("GET /status", {});
      const asked = status.now;
      while (status.pendingSince && status.pendingSince <= asked) {
        noteUnattended(status);
        await sleep(POLL_MS);
        status = await api("GET /status", {});
      }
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
    // Loading the verbs is most of a command's time, and one that a dashboard serves needs none.
    const { localBackend } = await import("./local-backend.ts");
    return await work(await localBackend(opened.database));
  } finally {
    await opened.database.close();
  }
}
