import { join } from "node:path";
import { beforeAll, beforeEach, describe } from "vitest";
import { routes } from "../api/routes.ts";
import { startEmbedded } from "../db/embedded.ts";
import { migrate } from "../db/migrate.ts";
import { openPostgres } from "../db/open.ts";
import { dbOnPool } from "../db/pool.ts";
import { connectPostgres } from "../db/postgres.ts";
import { trusted } from "../db/sql.ts";
import { catchUp } from "../services/catch-up.ts";
import { OWNER } from "../services/context.ts";
import { importPaths } from "../services/imports/local.ts";
import { tempDir } from "./cli.ts";
import { createPostgres, DELETE_EVERY_ROW, postgresUrl } from "./postgres.ts";

export async function openTestDatabase(kind) {
  if (kind === "postgres") return openPostgres(await createPostgres());
  const embedded = kind === "embedded";
  const { pool, close } = await (embedded
    ? startEmbedded(join(tempDir(), "database"))
    : connectPostgres(await createPostgres()));
  pool.options.max = 1;
  const database = { ...dbOnPool(pool), kind: embedded ? kind : "postgres", close };
  await migrate(database);
  return database;
}

export const emptyDatabase = (db) => db.run(trusted(DELETE_EVERY_ROW));

/** The verbs as the owner. Each call waits for the work that it leaves, as the command line does. */
export function workbench(db) {
  const context = { db, actor: OWNER, alone: true, wake() {} };
  const settle = async () => {
    while (await catchUp(db));
  };
  const api = async (route, input = {}, actor = OWNER) => {
    const result = await routes[route]({ ...context, actor }, input);
    await settle();
    return result;
  };
  return {
    db,
    context,
    settle,
    api,
    send: (calls) => api("POST /calls", { calls }),
    catalog: async () => (await api("GET /patterns", { limit: 1000 })).items,
    rules: async () => (await api("GET /rules", { limit: 1000 })).items,
    async import(...paths) {
      const { id, read } = await importPaths(context, "test", paths);
      await read;
      await api("POST /imports/{id}/finish", { id });
      return api("GET /imports/{id}", { id });
    },
  };
}

/** Kept open for all the files that one worker runs, since PGlite takes seconds to start and warm up. */
const shared = {};

function onDatabases(kinds, title, define) {
  describe.each(kinds)(`${title}, on %s`, (kind) => {
    const sancho = {};
    beforeAll(async () => {
      shared[kind] ??= await openTestDatabase(kind);
      Object.assign(sancho, workbench(shared[kind]));
    });
    beforeEach(() => emptyDatabase(sancho.db));
    define(sancho);
  });
}

/** Runs the tests on each database, emptied before every test. `sancho` is a `workbench` once they start. */
export const onEachDatabase = (title, define) =>
  onDatabases(postgresUrl ? ["embedded", "postgres"] : ["embedded"], title, define);

/**
 * For tests of what the verbs decide, not of how it is stored. Postgres is twice as quick as PGlite, and with one
 * connection a verb that asks for a second hangs on it too.
 */
export const onOneDatabase = (title, define) =>
  postgresUrl && !process.env.SANCHO_TEST_SLOW
    ? onDatabases(["one connection"], title, define)
    : onEachDatabase(title, define);
