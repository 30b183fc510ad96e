import { randomBytes } from "node:crypto";
import type { AddressInfo } from "node:net";
import { SanchoError } from "../../errors.ts";
import { sanchoHome } from "../../home.ts";
import { startBackground } from "../../services/background.ts";
import { catchUp } from "../../services/catch-up.ts";
import { type Context, OWNER } from "../../services/context.ts";
import { importDemo } from "../../services/imports/local.ts";
import { announceDashboard, openDatabase, pingDatabase } from "../../services/open.ts";
import { setHost } from "../host.ts";
import { type Handler, loadDashboard } from "./dashboard.ts";
import { isLoopback } from "./guard.ts";
import { listen } from "./listen.ts";

export interface ServeOptions {
  host: string;
  port: number;
  demo?: boolean;
  onWait(): void;
  /** Replaces the built pages, for `npm run dev`. */
  load?: typeof loadDashboard;
}

export async function serve({
  host,
  port,
  demo,
  onWait,
  load = loadDashboard,
}: ServeOptions): Promise<{ url: string; stop(): Promise<void> }> {
  if (!isLoopback(host)) {
    throw new SanchoError(
      "forbidden",
      `Sancho listens on ${host} only once sign-in is set up; until then anyone there could read your logs.`,
    );
  }
  let handler: Handler | undefined;
  const server = await listen(host, port, () => handler);
  const bound = (server.address() as AddressInfo).port;
  const url = `http://${host.includes(":") ? `[${host}]` : host}:${bound}`;

  const [opened, dashboard] = await Promise.all([openDatabase(onWait), load(host, bound)]);
  if ("dashboard" in opened) {
    throw new SanchoError(
      "conflict",
      `A dashboard for ${sanchoHome()} is already running at ${opened.dashboard.url}.`,
    );
  }
  const { database } = opened;
  const background = startBackground(database);
  const context: Context = { db: database, actor: OWNER, alone: true, wake: background.wake };
  setHost({ contextFor: async () => context, checkHealth: () => pingDatabase(database) });
  if (demo) await importDemo(context, {}).then(() => catchUp(database));
  handler = dashboard;
  const embedded = database.kind === "embedded";
  if (embedded) announceDashboard({ url, token: randomBytes(24).toString("hex"), pid: process.pid });

  return {
    url,
    async stop() {
      if (embedded) announceDashboard(null);
      server.close();
      await background.stop();
      await database.close();
    },
  };
}
