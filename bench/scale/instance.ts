import { type ChildProcessWithoutNullStreams as Child, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import type { Database } from "../../lib/db/db.ts";
import { openEmbedded, openPostgres } from "../../lib/db/open.ts";
import { randomId } from "../../lib/digest.ts";
import { BIN, node } from "./measure.ts";

export interface Instance {
  sancho(...args: string[]): Promise<string>;
  /** Keeps a command running for as long as `work` does. */
  running<Result>(args: string[], work: (child: Child) => Promise<Result>): Promise<Result>;
  serving<Result>(work: (url: string, child: Child) => Promise<Result>): Promise<Result>;
  opened<Result>(work: (db: Database) => Promise<Result>): Promise<Result>;
  remove(): Promise<void>;
}

async function onServer(server: string, statement: string): Promise<void> {
  const client = new pg.Client(server);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

const addressOf = (child: Child): Promise<string> =>
  new Promise((resolve, reject) => {
    child.stderr.on("data", (text) => {
      const found = /running at (http\S+)/.exec(String(text))?.[1];
      if (found) resolve(found);
    });
    child.on("close", () => reject(new Error("The dashboard did not start.")));
  });

/** An empty, migrated catalog: on the Postgres server that `server` names, else embedded. */
export async function newInstance(scratch: string, server: string | null): Promise<Instance> {
  const home = mkdtempSync(join(scratch, "home-"));
  const name = randomId("bench");
  if (server) await onServer(server, `CREATE DATABASE ${name}`);
  const url = server ? Object.assign(new URL(server), { pathname: name }).href : "";
  const env = { ...process.env, HOME: home, SANCHO_HOME: home, SANCHO_URL: "", DATABASE_URL: url };
  await node([BIN, "catalog"], env);

  const running: Instance["running"] = (args, work) => {
    const child = spawn(process.execPath, [BIN, ...args], { env });
    const ended = once(child, "close");
    return work(child).finally(() => child.kill() && ended);
  };

  return {
    sancho: (...args) => node([BIN, ...args], env),
    running,
    serving: (work) =>
      running(["serve", "--port", "0"], async (child) => work(await addressOf(child), child)),
    async opened(work) {
      const database = await (server ? openPostgres(url) : openEmbedded(home));
      if (!database) throw new Error("The benchmark's database is still open elsewhere.");
      return work(database).finally(() => database.close());
    },
    async remove() {
      rmSync(home, { recursive: true });
      if (server) await onServer(server, `DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}
