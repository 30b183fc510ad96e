import pg from "pg";
import { randomId } from "../digest.ts";

/** A Postgres server on which tests may create databases. CI sets it; without it they run on PGlite alone. */
export const postgresUrl = process.env.TEST_DATABASE_URL;

/** Makes an empty database on that server, and gives its URL. */
export async function createPostgres() {
  const name = randomId("test");
  const client = new pg.Client(postgresUrl);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`);
  await client.end();
  return Object.assign(new URL(postgresUrl), { pathname: name }).href;
}

/** For a test that either database would serve: Postgres where there is one, since it starts seconds sooner. */
export const quickestDatabase = async () => (postgresUrl ? { DATABASE_URL: await createPostgres() } : {});
