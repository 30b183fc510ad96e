import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { digest } from "../digest.ts";
import { SanchoError } from "../errors.ts";
import { packagePath } from "../package-root.ts";
import type { Db } from "./db.ts";
import { sql, trusted } from "./sql.ts";

export interface Migration {
  name: string;
  script: string;
}

export function listMigrations(): Migration[] {
  return readdirSync(packagePath("prisma", "migrations"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort()
    .map((name) => ({
      name,
      script: readFileSync(packagePath("prisma", "migrations", name, "migration.sql"), "utf8"),
    }));
}

/** Applies what is pending, all or nothing. It keeps Prisma's own table, so `prisma migrate status` agrees. */
export async function migrate(database: Db, migrations: Migration[] = listMigrations()): Promise<void> {
  await database.transaction(async (db) => {
    await db.lock("catalog");
    // Even "if not exists" needs the right to create, which a role with nothing to migrate can do without.
    const begun = await db.run(sql`SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL`);
    if (!begun)
      await db.run(sql`CREATE TABLE _prisma_migrations (
      id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
      migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
      started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`);
    const rows = await db.rows<{ name: string }>(sql`SELECT migration_name AS name FROM _prisma_migrations`);
    const applied = new Set(rows.map((row) => row.name));
    const unknown = [...applied].find((name) => !migrations.some((migration) => migration.name === name));
    if (unknown) {
      throw new SanchoError(
        "conflict",
        `This database was made by a newer Sancho (migration ${unknown}); upgrade to open it.`,
      );
    }
    for (const { name, script } of migrations.filter((migration) => !applied.has(migration.name))) {
      // The schema is there by now, and may be another.
      await db.run(trusted(script.replace('CREATE SCHEMA IF NOT EXISTS "public";', "")));
      await db.run(sql`INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
        VALUES (${randomUUID()}, ${digest(script, 64)}, ${name}, now(), 1)`);
    }
  });
}
