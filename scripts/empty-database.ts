import { mkdirSync, mkdtempSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { emptyDatabasePath, packFolder } from "../lib/db/empty-database.ts";
import { packagePath } from "../lib/package-root.ts";

/** Builds it, unless there is one that is newer than the installed PGlite. */
export async function ensureEmptyDatabase(): Promise<void> {
  const path = emptyDatabasePath();
  const built = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (built >= statSync(packagePath("node_modules/@electric-sql/pglite")).ctimeMs) return;
  const folder = mkdtempSync(join(tmpdir(), "sancho-"));
  await (await PGlite.create(folder)).close();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.new`, packFolder(folder));
  renameSync(`${path}.new`, path);
  rmSync(folder, { recursive: true });
}
