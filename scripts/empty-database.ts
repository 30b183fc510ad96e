import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { type Zippable, zipSync } from "fflate";
import { emptyDatabasePath } from "../lib/db/empty-database.ts";

function treeOf(folder: string): Zippable {
  const entries = readdirSync(folder, { withFileTypes: true }).map((entry) => {
    const path = join(folder, entry.name);
    return [entry.name, entry.isDirectory() ? treeOf(path) : readFileSync(path)];
  });
  return Object.fromEntries(entries);
}

export async function buildEmptyDatabase(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "sancho-"));
  await (await PGlite.create(folder)).close();
  const path = emptyDatabasePath();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.new`, zipSync(treeOf(folder)));
  renameSync(`${path}.new`, path);
  rmSync(folder, { recursive: true });
}
