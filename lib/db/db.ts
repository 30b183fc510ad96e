import type { Prisma } from "../generated/prisma/client.ts";
import type { Sql } from "./sql.ts";

/**
 * The database, or one transaction in it. Inside a transaction use only the `Db` that it gives:
 * the embedded database has a single connection, so the outer one would wait for ever.
 */
export interface Db {
  prisma: Prisma.TransactionClient;
  /** Counts and sums arrive as numbers. */
  rows<Row>(statement: Sql): Promise<Row[]>;
  /** Gives the number of rows changed. */
  run(statement: Sql): Promise<number>;
  /** Joins the transaction that is already open, if any. `work` runs again after a deadlock. */
  transaction<Result>(work: (db: Db) => Promise<Result>): Promise<Result>;
  /**
   * For slow work that claims rows by locking them. On Postgres it is a transaction. The embedded
   * database has no rival to claim from, and there a transaction would keep every page waiting.
   */
  claiming<Result>(work: (db: Db) => Promise<Result>): Promise<Result>;
  /** Excludes every other transaction that asks for this name, until this one ends. */
  lock(name: "calls" | "catalog"): Promise<void>;
}

export interface Database extends Db {
  kind: "embedded" | "postgres";
  close(): Promise<void>;
}
