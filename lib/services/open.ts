import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { parseJson } from "../calls/json.ts";
import type { Database } from "../db/db.ts";
import { openEmbedded, openPostgres } from "../db/open.ts";
import { sql } from "../db/sql.ts";
import { sanchoHome } from "../home.ts";
import { log } from "../log.ts";
import { backUpCatalog } from "./backup/automatic.ts";

export type { Database };

const dashboardSchema = z.object({ url: z.string(), token: z.string(), pid: z.number() });

/** The dashboard that has the embedded database open, and the secret that lets this computer's commands use it. */
export type RunningDashboard = z.output<typeof dashboardSchema>;

const dashboardFile = (): string => join(sanchoHome(), "dashboard.json");

export function announceDashboard(dashboard: RunningDashboard | null): void {
  if (dashboard) writeFileSync(dashboardFile(), JSON.stringify(dashboard), { mode: 0o600 });
  else rmSync(dashboardFile(), { force: true });
}

function runningDashboard(): RunningDashboard | undefined {
  try {
    const dashboard = dashboardSchema.parse(parseJson(readFileSync(dashboardFile(), "utf8")));
    // One that was killed leaves its file behind until the next holder of the lock clears it.
    process.kill(dashboard.pid, 0);
    return dashboard;
  } catch {
    return undefined;
  }
}

function backedUpOnClose(database: Database): Database {
  const close = (): Promise<void> =>
    backUpCatalog(database)
      .catch((error: unknown) => log.error("The automatic backup failed", error))
      .then(database.close);
  return { ...database, close };
}

/** Opens the configured database, or finds the dashboard that has it. While another command has it, this waits. */
export async function openDatabase(
  onWait: () => void,
): Promise<{ database: Database } | { dashboard: RunningDashboard }> {
  if (process.env.DATABASE_URL) return { database: await openPostgres(process.env.DATABASE_URL) };
  for (let attempt = 1; ; attempt++) {
    const database = await openEmbedded(sanchoHome());
    if (database) {
      announceDashboard(null);
      return { database: backedUpOnClose(database) };
    }
    const dashboard = runningDashboard();
    if (dashboard) return { dashboard };
    if (attempt === 10) onWait();
    await sleep(200);
  }
}

export async function pingDatabase(database: Database): Promise<void> {
  await database.run(sql`SELECT 1`);
}
