import { z } from "zod";
import { readConfig } from "../config.ts";
import type { Db } from "../db/db.ts";
import { sql } from "../db/sql.ts";
import { messageOf } from "../errors.ts";
import { automaticBackup } from "./backup/automatic.ts";
import { pendingWork } from "./catch-up.ts";
import { verb } from "./verb.ts";

const checkSchema = z.object({
  name: z.string(),
  status: z.enum(["ok", "warn", "fail"]),
  detail: z.string(),
});

export type Check = z.output<typeof checkSchema>;

const OLDEST_POSTGRES = 15;
const LONG_WAIT_MINUTES = 5;
const PROVIDER_TIMEOUT_MS = 5000;

async function checkDatabase(db: Db, embedded: boolean): Promise<Check> {
  const [{ version = 0, size = "" } = {}] = await db.rows<{ version?: number; size?: string }>(sql`
    SELECT current_setting('server_version_num')::int / 10000 AS version,
      pg_size_pretty(pg_database_size(current_database())) AS size`);
  const detail = `${embedded ? "Embedded " : ""}Postgres ${version}, ${size}, fully migrated`;
  return version >= OLDEST_POSTGRES
    ? { name: "database", status: "ok", detail }
    : { name: "database", status: "warn", detail: `${detail}; Sancho is tested from ${OLDEST_POSTGRES} on` };
}

async function checkWork(db: Db): Promise<Check> {
  const { now, since } = await pendingWork(db);
  const minutes = since ? Math.floor((now.getTime() - since.getTime()) / 60_000) : 0;
  return minutes < LONG_WAIT_MINUTES
    ? { name: "jobs", status: "ok", detail: since ? "Diagnosis is under way" : "Nothing is waiting" }
    : {
        name: "jobs",
        status: "warn",
        detail: `Work has waited ${minutes} minutes; is a server or worker running?`,
      };
}

async function checkSignIn(db: Db): Promise<Check> {
  const people = await db.prisma.user.count();
  const detail = people > 0 ? `On; people: ${people}` : "Off, so only this computer is served";
  return { name: "sign-in", status: "ok", detail };
}

async function checkBackup(db: Db): Promise<Check> {
  const { path, behind } = await automaticBackup(db);
  return behind
    ? { name: "backup", status: "warn", detail: "The latest changes are not in an automatic backup yet" }
    : { name: "backup", status: "ok", detail: path ?? "Nothing to back up yet" };
}

async function checkProvider(url: string): Promise<Check> {
  try {
    const response = await fetch(url, {
      redirect: "manual",
      signal: AbortSignal.timeout(PROVIDER_TIMEOUT_MS),
    });
    const found = z
      .object({ issuer: z.string(), jwks_uri: z.string() })
      .safeParse(await response.json().catch(() => null));
    if (found.data) return { name: "oidc", status: "ok", detail: found.data.issuer };
    return {
      name: "oidc",
      status: "fail",
      detail: `${url} answered ${response.status}, with no OIDC configuration`,
    };
  } catch (error) {
    return { name: "oidc", status: "fail", detail: `Cannot reach ${url} (${messageOf(error)})` };
  }
}

export const runChecks = verb({
  summary: "What `sancho doctor` checks on the server",
  needs: "admin",
  input: z.object({}),
  output: z.object({ checks: z.array(checkSchema) }),
  async run({ db }) {
    const embedded = !process.env.DATABASE_URL;
    const { oidc } = readConfig();
    const checks = [checkDatabase(db, embedded), checkWork(db), checkSignIn(db)];
    if (embedded) checks.push(checkBackup(db));
    if (oidc) checks.push(checkProvider(oidc.discoveryUrl));
    return { checks: await Promise.all(checks) };
  },
});
