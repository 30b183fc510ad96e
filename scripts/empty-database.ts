import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { emptyDatabasePath } from "../lib/db/empty-database.ts";

export async function buildEmptyDatabase(): Promise<void> {
  const pglite = await PGlite.create();
  const dump = await pglite.dumpDataDir("gzip");
  await pglite.close();
  const path = emptyDatabasePath();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.new`, new Uint8Array(await dump.arrayBuffer()));
  renameSync(`${path}.new`, path);
}
