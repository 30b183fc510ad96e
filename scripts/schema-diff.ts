import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as engine from "@prisma/schema-engine-wasm/schema_engine_bg";
import type pg from "pg";
import { packagePath } from "../lib/package-root.ts";

export function currentSchema(): string {
  const models = readdirSync(packagePath("prisma", "models")).sort();
  return ["schema.prisma", ...models.map((name) => `models/${name}`)]
    .map((name) => readFileSync(packagePath("prisma", name), "utf8"))
    .join("\n");
}

/**
 * The SQL that leads from one Prisma schema to another. It uses the WebAssembly build of Prisma's
 * engine, since the native one is a download that closed networks refuse. The engine insists on a
 * connection, and leaves it untouched.
 */
export async function schemaDiff(from: string | null, to: string, pool: pg.Pool): Promise<string> {
  const folder = dirname(
    createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm/schema_engine_bg"),
  );
  const wasm = readFileSync(join(folder, "schema_engine_bg.wasm"));
  const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": engine as never });
  (engine as unknown as { __wbg_set_wasm(exports: unknown): void }).__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();

  const side = (content: string) => ({
    tag: "schemaDatamodel" as const,
    files: [{ path: "schema.prisma", content }],
  });
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool));
  const differ = await engine.SchemaEngine.new({ datamodels: [["schema.prisma", to]] }, () => {}, adapter);
  const { stdout } = await differ.diff({
    from: from === null ? { tag: "empty" } : side(from),
    to: side(to),
    script: true,
    exitCode: false,
    filters: { externalTables: [], externalEnums: [] },
  });
  return stdout ?? "";
}
