import { AsyncLocalStorage } from "node:async_hooks";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { messageOf } from "../errors.ts";
import { type Prisma, PrismaClient } from "../generated/prisma/client.ts";
import type { Database, Db } from "./db.ts";
import { explainFailure } from "./failures.ts";
import { compile, type Sql, sql } from "./sql.ts";

const NUMERIC_TYPES = new Set<number>([pg.types.builtins.INT8, pg.types.builtins.NUMERIC]);
const types: pg.CustomTypesConfig = {
  getTypeParser: (id: number) => (NUMERIC_TYPES.has(id) ? Number : pg.types.getTypeParser(id)),
};

const LONGEST_TRANSACTION_MS = 60 * 60 * 1000;
const DEADLOCK_ATTEMPTS = 5;

function dbOn(client: pg.Pool | pg.PoolClient, prisma: Prisma.TransactionClient): Db {
  const query = (statement: Sql): Promise<pg.QueryResult> =>
    client.query({ ...compile(statement), types }).catch((error: unknown) => {
      throw explainFailure(error);
    });
  const db: Db = {
    prisma,
    rows: async (statement) => (await query(statement)).rows,
    run: async (statement) => (await query(statement)).rowCount ?? 0,
    transaction: (work) => work(db),
    claiming: (work) => work(db),
    lock: async (name) =>
      void (await query(sql`SELECT pg_advisory_xact_lock(hashtext(${`sancho.${name}`}))`)),
  };
  return db;
}

/** Notes the connection that Prisma takes for a transaction, so that raw SQL can share it and skip Prisma's encoding. */
function watchCheckouts(pool: pg.Pool): AsyncLocalStorage<{ client?: pg.PoolClient }> {
  const checkouts = new AsyncLocalStorage<{ client?: pg.PoolClient }>();
  const connect = pool.connect.bind(pool);
  pool.connect = ((callback?: Parameters<typeof connect>[0]) => {
    if (callback) return connect(callback);
    const checkout = checkouts.getStore();
    return connect().then((client) => {
      if (checkout) checkout.client ??= client;
      return client;
    });
  }) as typeof pool.connect;
  return checkouts;
}

export function dbOnPool(pool: pg.Pool): Omit<Database, "kind" | "close"> {
  // A connection that drops reports it to its next query; unheard, the event would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  const checkouts = watchCheckouts(pool);
  const prisma = new PrismaClient({
    adapter: new PrismaPg(pool),
    transactionOptions: { maxWait: LONGEST_TRANSACTION_MS, timeout: LONGEST_TRANSACTION_MS },
  });

  async function transaction<Result>(work: (db: Db) => Promise<Result>, attempt = 1): Promise<Result> {
    const checkout: { client?: pg.PoolClient } = {};
    try {
      return await checkouts.run(checkout, () =>
        prisma.$transaction((inner) => {
          if (!checkout.client) throw new Error("Prisma began a transaction without taking a connection.");
          return work(dbOn(checkout.client, inner));
        }),
      );
    } catch (error) {
      if (attempt < DEADLOCK_ATTEMPTS && /deadlock/i.test(messageOf(error)))
        return transaction(work, attempt + 1);
      throw explainFailure(error);
    }
  }

  const direct = { ...dbOn(pool, prisma), transaction };
  const claiming: Db["claiming"] = (work) => (pool.options.max === 1 ? work(direct) : transaction(work));
  return { ...direct, claiming, executeSql: (text, values) => pool.query(text, values) };
}
