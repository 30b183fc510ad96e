import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { readConfig } from "../../config.ts";
import { SanchoError } from "../../errors.ts";
import { sanchoHome } from "../../home.ts";
import { startBackground, startJob } from "../../services/background.ts";
import { catchUp } from "../../services/catch-up.ts";
import { OWNER } from "../../services/context.ts";
import { importDemo } from "../../services/imports/demo.ts";
import { spoolJob } from "../../services/jobs.ts";
import { announceDashboard, type Database, openDatabase } from "../../services/open.ts";
import { hasTeam } from "../../services/team/actors.ts";
import { isLoopback } from "../../url.ts";
import { setHost } from "../host.ts";
import { loadDashboard } from "./dashboard.ts";
import { openGate } from "./gate.ts";
import { listen } from "./listen.ts";

export interface ServeOptions {
  host: string;
  port: number;
  demo?: boolean;
  /** False leaves the jobs to `sancho worker`. */
  worker?: boolean;
  /** By default the built pages. */
  loadPages?: typeof loadDashboard;
  onWait(): void;
}

async function openOwnDatabase(onWait: () => void): Promise<Database> {
  const opened = await openDatabase(onWait);
  if ("database" in opened) return opened.database;
  throw new SanchoError(
    "conflict",
    `A dashboard for ${sanchoHome()} is already running at ${opened.dashboard.url}.`,
  );
}

async function openForOthers(address: string, onWait: () => void): Promise<Database> {
  const database = await openOwnDatabase(onWait);
  if (await hasTeam(database)) return database;
  await database.close();
  throw new SanchoError(
    "forbidden",
    `Sancho serves ${address} only once sign-in is set up, or anyone there could read your logs; run \`sancho admin create\` first.`,
  );
}

function urlOf(host: string, port: number): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${port}`;
}

export async function serve(options: ServeOptions): Promise<{ url: string; stop(): Promise<void> }> {
  const { host, port, demo, worker = true, loadPages = loadDashboard, onWait } = options;
  const config = readConfig();
  if (!worker && !process.env.DATABASE_URL)
    throw new SanchoError(
      "usage",
      "--no-worker needs DATABASE_URL: no other process can open the embedded database.",
    );
  // A proxy would carry strangers to a server on loopback too.
  const exposed = [host, config.publicUrl && new URL(config.publicUrl).hostname].find(
    (name) => name !== undefined && !isLoopback(name),
  );
  const checked = exposed === undefined ? undefined : await openForOthers(exposed, onWait);
  const listener = await listen(host, port, config);
  const url = urlOf(host, listener.port);

  const opening = Promise.resolve(checked ?? openOwnDatabase(onWait));
  const [database, background, handle] = await Promise.all([
    opening,
    opening.then((opened) => startBackground(opened, { work: worker })),
    loadPages(host, listener.port),
  ]);
  const { wake } = background;
  const ownerSecret = database.kind === "embedded" ? randomBytes(24).toString("hex") : undefined;
  const gate = openGate({ database, config, url: config.publicUrl ?? url, ownerSecret, wake });
  setHost(gate);
  const context = { db: database, actor: OWNER, alone: !(await gate.hasTeam()), wake };
  if (demo) {
    await importDemo(context, {});
    while (await catchUp(database)) await sleep(100);
  }
  // With SANCHO_URL set, runtimes send the spool there themselves.
  const spool = process.env.SANCHO_URL
    ? null
    : startJob(database, "spool", spoolJob(context, sanchoHome()), wake);
  listener.open({ handle, hasTeam: gate.hasTeam });
  if (ownerSecret) announceDashboard({ url, token: ownerSecret, pid: process.pid });

  return {
    url,
    async stop() {
      if (ownerSecret) announceDashboard(null);
      await listener.drain();
      await spool?.stop();
      await background.stop();
      await database.close();
    },
  };
}
