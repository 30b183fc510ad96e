import { sql } from "../../db/sql.ts";

/** Whoever reads files tells the import this often that it is still there. */
const HEARTBEAT_MS = 10_000;

/** Imports `i` whose reader has missed several heartbeats. It may yet come back, so they stay open a while. */
export const STALLED = sql`(i.status = 'reading' AND i.active_at < now() - interval '40 seconds')`;

export async function withHeartbeat<Result>(
  beat: () => Promise<unknown>,
  work: Promise<Result>,
): Promise<Result> {
  // What stops a beat stops the work too, and is reported there.
  const timer = setInterval(() => beat().catch(() => {}), HEARTBEAT_MS).unref();
  return work.finally(() => clearInterval(timer));
}
