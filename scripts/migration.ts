// Writes the migration that leads from the last migrated schema to the current one.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { startEmbedded } from "../lib/db/embedded.ts";
import { packagePath } from "../lib/package-root.ts";
import { generateClient } from "./generate.ts";
import { currentSchema, schemaDiff } from "./schema-diff.ts";

const name = process.argv[2];
if (!name || !/^\w+$/.test(name)) {
  console.error("Usage: npm run migration NAME");
  process.exit(2);
}

const snapshot = packagePath("prisma", "migrations", "schema.snapshot");
const schema = currentSchema();
generateClient();
const { pool, close } = await startEmbedded(null);
const script = await schemaDiff(existsSync(snapshot) ? readFileSync(snapshot, "utf8") : null, schema, pool);
await close();

if (script.includes("empty migration")) {
  console.error("The schema needs no migration.");
} else {
  const folder = packagePath(
    "prisma",
    "migrations",
    `${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`,
  );
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/migration.sql`, script);
  console.error(`Wrote ${folder}/migration.sql`);
}
writeFileSync(snapshot, schema);
