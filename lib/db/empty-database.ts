import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../package-root.ts";

/** A freshly initialised PGlite directory, made by the build: unpacking it is many times quicker than `initdb`. */
export const emptyDatabasePath = (): string => packagePath("dist", "empty-database.zip");

export async function unpackEmptyDatabase(folder: string): Promise<void> {
  const { unzipSync } = await import("fflate");
  mkdirSync(folder, { mode: 0o700 });
  for (const [name, content] of Object.entries(unzipSync(readFileSync(emptyDatabasePath())))) {
    if (name.endsWith("/")) mkdirSync(join(folder, name), { recursive: true });
    else writeFileSync(join(folder, name), content);
  }
}
