import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { packagePath } from "../package-root.ts";

/** A freshly initialised PGlite directory, made by the build: unpacking it is many times quicker than `initdb`. */
export const emptyDatabasePath = (): string => packagePath("dist", "empty-database.gz");

/** A folder has no size. */
type Entry = [name: string, size: number | null];

/** A line that lists the entries, then the files' bytes. A zip library would spend a second unpacking it. */
export function packFolder(folder: string): Buffer {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const contents = names
    .map((name) => join(folder, name))
    .map((path) => (statSync(path).isFile() ? readFileSync(path) : null));
  const entries = names.map((name, at): Entry => [name.replaceAll("\\", "/"), contents[at]?.length ?? null]);
  return gzipSync(
    Buffer.concat([Buffer.from(`${JSON.stringify(entries)}\n`), ...contents.filter((file) => file !== null)]),
  );
}

export function unpackEmptyDatabase(folder: string): void {
  const packed = gunzipSync(readFileSync(emptyDatabasePath()), { chunkSize: 2 ** 22 });
  let offset = packed.indexOf("\n") + 1;
  mkdirSync(folder, { mode: 0o700 });
  for (const [name, size] of JSON.parse(packed.toString("utf8", 0, offset)) as Entry[]) {
    if (size === null) mkdirSync(join(folder, name));
    else writeFileSync(join(folder, name), packed.subarray(offset, offset + size));
    offset += size ?? 0;
  }
}
