import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { emptyDatabasePath, packFolder } from "../lib/db/empty-database.ts";

export async function buildEmptyDatabase(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "sancho-"));
  await (await PGlite.create(folder)).close();
  const path = emptyDatabasePath();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.new`, packFolder(folder));
  renameSync(`${path}.new`, path);
  rmSync(folder, { recursive: true });
}
