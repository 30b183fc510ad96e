import { mkdirSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { messageOf, SanchoError } from "../errors.ts";
import type { Database } from "./db.ts";
import { type Connections, startEmbedded } from "./embedded.ts";
import { tryLock } from "./lock.ts";
import { migrate } from "./migrate.ts";
import { dbOnPool } from "./pool.ts";

const CONNECT_TIMEOUT_MS = 10_000;

async function migrated(kind: Database["kind"], { pool, close }: Connections): Promise<Database> {
  const database = { ...dbOnPool(pool), kind, close };
  try {
    await migrate(database);
    return database;
  } catch (error) {
    await close();
    throw error;
  }
}

export async function openPostgres(url: string): Promise<Database> {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new SanchoError(
      "invalid",
      "DATABASE_URL must look like postgres://user:password@host:5432/database.",
    );
  }
  const probe = new pg.Client({ connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  try {
    await probe.connect();
    await probe.end();
  } catch (error) {
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    const place = `${probe.host}:${probe.port}/${probe.database}`;
    throw new SanchoError(
      "unavailable",
      `Cannot connect to the database at ${place} named by DATABASE_URL (${cause}).`,
    );
  }
  const pool = new pg.Pool({
    connectionString: url,
    max: 10,
    keepAlive: true,
    // Compiling takes longer than any of these queries runs. Prisma's adapter reads and writes times as if in UTC.
    onConnect: (client) => client.query("SET jit = off; SET TimeZone = UTC; SET DateStyle = ISO"),
  });
  return migrated("postgres", { pool, close: () => pool.end() });
}

/** Gives null while another process has the database open: PGlite itself would let both in, and lose rows. */
export async function openEmbedded(home: string): Promise<Database | null> {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new SanchoError("unavailable", `Cannot use ${home} for Sancho's data (${messageOf(error)}).`);
  }
  const lock = await tryLock(join(home, "lock"));
  if (!lock) return null;
  const { pool, close } = await startEmbedded(join(home, "database")).catch((error: unknown) => {
    lock.release();
    throw new SanchoError("unavailable", `Cannot open the database in ${home} (${messageOf(error)}).`);
  });
  return migrated("embedded", { pool, close: () => close().finally(lock.release) });
}
