import { AsyncLocalStorage } from "node:async_hooks";
import { PrismaPg } from "@prisma/adapter-pg";
import type { SqlDriverAdapter, SqlQueryable, Transaction } from "@prisma/driver-adapter-utils";
import type pg from "pg";
import { messageOf } from "../errors.ts";
import { type Prisma, PrismaClient } from "../generated/prisma/client.ts";
import type { Db } from "./db.ts";
import { rawSql } from "./driver.ts";
import { explainFailure } from "./failures.ts";
import { sql } from "./sql.ts";

const LONGEST_TRANSACTION_MS = 60 * 60 * 1000;
const DEADLOCK_ATTEMPTS = 5;

function dbOn(connection: SqlQueryable | Promise<SqlQueryable>, prisma: Prisma.TransactionClient): Db {
  const db: Db = {
    ...rawSql(connection),
    prisma,
    transaction: (work) => work(db),
    claiming: (work) => work(db),
    lock: async (name) =>
      void (await db.run(sql`SELECT pg_advisory_xact_lock(hashtext(${`sancho.${name}`}))`)),
  };
  return db;
}

/** Prisma asks for a row's relations all at once, and `pg` warns on stderr when one connection is sent that. */
function inTurn(transaction: Transaction): Transaction {
  let last: Promise<unknown> = Promise.resolve();
  return {
    provider: transaction.provider,
    adapterName: transaction.adapterName,
    options: transaction.options,
    executeRaw: (query) => transaction.executeRaw(query),
    commit: () => transaction.commit(),
    rollback: () => transaction.rollback(),
    queryRaw(query) {
      const result = last.then(() => transaction.queryRaw(query));
      last = result.catch(() => undefined);
      return result;
    },
  };
}

/** A driver adapter that tells of each transaction which Prisma starts on it, so that raw SQL can share it. */
function sharing(adapter: SqlDriverAdapter, started: (transaction: Transaction) => void): SqlDriverAdapter {
  return {
    provider: adapter.provider,
    adapterName: adapter.adapterName,
    queryRaw: (query) => adapter.queryRaw(query),
    executeRaw: (query) => adapter.executeRaw(query),
    executeScript: (script) => adapter.executeScript(script),
    getConnectionInfo: adapter.getConnectionInfo?.bind(adapter),
    dispose: () => adapter.dispose(),
    async startTransaction(isolation) {
      const transaction = inTurn(await adapter.startTransaction(isolation));
      started(transaction);
      return transaction;
    },
  };
}

export function dbOnPool(pool: pg.Pool, schema?: string): Db {
  // A connection that drops reports it to its next query; unheard, the event would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  const asker = new AsyncLocalStorage<Transaction[]>();
  const factory = new PrismaPg(pool, { schema });
  const adapter = factory.connect();
  const prisma = new PrismaClient({
    adapter: {
      provider: factory.provider,
      adapterName: factory.adapterName,
      connect: async () => sharing(await adapter, (started) => asker.getStore()?.push(started)),
    },
    transactionOptions: { maxWait: LONGEST_TRANSACTION_MS, timeout: LONGEST_TRANSACTION_MS },
  });

  async function transaction<Result>(work: (db: Db) => Promise<Result>, attempt = 1): Promise<Result> {
    const started: Transaction[] = [];
    try {
      return await asker.run(started, () =>
        prisma.$transaction((inner) => {
          if (!started[0]) throw new Error("Prisma began a transaction without its adapter.");
          return work(dbOn(started[0], inner));
        }),
      );
    } catch (error) {
      if (attempt < DEADLOCK_ATTEMPTS && /deadlock/i.test(messageOf(error)))
        return transaction(work, attempt + 1);
      throw explainFailure(error);
    }
  }

  const direct = { ...dbOn(adapter, prisma), transaction };
  return { ...direct, claiming: (work) => (pool.options.max === 1 ? work(direct) : transaction(work)) };
}
