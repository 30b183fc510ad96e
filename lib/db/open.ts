import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { messageOf, SanchoError } from "../errors.ts";
import type { Database } from "./db.ts";
import { type Connections, startEmbedded } from "./embedded.ts";
import { tryLock } from "./lock.ts";
import { migrate } from "./migrate.ts";
import { dbOnPool } from "./pool.ts";
import { connectPostgres } from "./postgres.ts";

async function migrated(kind: Database["kind"], { pool, schema, close }: Connections): Promise<Database> {
  const database = { ...dbOnPool(pool, schema), kind, close };
  try {
    await migrate(database);
    return database;
  } catch (error) {
    await close();
    throw error;
  }
}

export const openPostgres = async (url: string): Promise<Database> =>
  migrated("postgres", await connectPostgres(url));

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
