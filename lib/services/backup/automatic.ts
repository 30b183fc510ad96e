import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { createGzip } from "node:zlib";
import type { Db } from "../../db/db.ts";
import { sanchoHome } from "../../home.ts";
import { log } from "../../log.ts";
import { SANCHO } from "../context.ts";
import { readCatalog } from "../settings/catalog.ts";
import { readHeader, readLines } from "./format.ts";
import { saveFile } from "./save-file.ts";
import { writeSnapshot } from "./write.ts";

const DAYS_KEPT = 7;

const folder = (): string => join(sanchoHome(), "backups");

/** Oldest first. Named by catalog, so that a database begun anew never overwrites the lost one's. */
function backupsOf(catalog: string): string[] {
  const names = existsSync(folder()) ? readdirSync(folder()).sort() : [];
  return names
    .filter((name) => name.startsWith(catalog) && name.endsWith(".gz"))
    .map((name) => join(folder(), name));
}

/** The newest automatic backup, and whether people have changed the catalog since. */
export async function automaticBackup(db: Db): Promise<{ path?: string; behind: boolean }> {
  const catalog = await db.prisma.catalog.findFirst({ select: { id: true } });
  const path = catalog ? backupsOf(catalog.id).at(-1) : undefined;
  const header = path ? await readHeader(path).catch(() => undefined) : undefined;
  const changes = await db.prisma.audit.count({
    where: {
      id: { gt: header?.lastChange ?? 0 },
      actorId: { not: SANCHO.id },
      NOT: [{ action: { startsWith: "import." } }, { action: "backup.create" }],
    },
    take: 1,
  });
  return { path, behind: changes > 0 };
}

/** PGlite never syncs to the disk, so a power cut can damage it. This keeps what no import could bring back. */
export async function backUpCatalog(db: Db): Promise<void> {
  if (!(await automaticBackup(db)).behind) return;
  const { id } = await readCatalog(db);
  mkdirSync(folder(), { recursive: true, mode: 0o700 });
  const path = join(folder(), `${id}-${new Date().toISOString().slice(0, 10)}.gz`);
  await writeSnapshot(db, path, { evidence: false });
  for (const old of backupsOf(id).slice(0, -DAYS_KEPT)) rmSync(old);
}

/** Changes the rows of the automatic backups in place, so that they lose what the database has had redacted. */
export async function rewriteAutomaticBackups(
  db: Db,
  edit: (table: string, row: Record<string, string | null>) => void,
): Promise<void> {
  for (const path of backupsOf((await readCatalog(db)).id)) {
    let changed = false;
    const lines: unknown[] = [];
    try {
      let [table, columns] = ["", [] as string[]];
      lines.push(await readHeader(path));
      for await (const line of readLines(path)) {
        if ("table" in line) ({ table, columns } = line);
        if (Array.isArray(line)) {
          const row = Object.fromEntries(columns.map((column, at) => [column, line[at] ?? null]));
          edit(table, row);
          changed ||= columns.some((column, at) => row[column] !== line[at]);
          lines.push(Object.values(row));
        } else lines.push(line);
      }
      const text = Readable.from(lines.map((line) => `${JSON.stringify(line)}\n`));
      if (changed) await saveFile(path, text.pipe(createGzip({ level: 3 })));
    } catch (error) {
      log.error(`The backup ${path} could not be redacted`, error);
    }
  }
}
