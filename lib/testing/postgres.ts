import pg from "pg";
import { randomId } from "../digest.ts";

/** A Postgres server on which tests may create databases. CI sets it; without it they run on PGlite alone. */
export const postgresUrl = process.env.TEST_DATABASE_URL;

/** For a few rows this is many times quicker than TRUNCATE. The role turns foreign keys off. */
export const DELETE_EVERY_ROW = `DO $$ DECLARE name text; BEGIN
  SET LOCAL session_replication_role = replica;
  FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename NOT LIKE '\\_%' LOOP
    EXECUTE format('DELETE FROM %I', name);
  END LOOP;
END $$`;

export async function runOn(url, statement) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** Makes an empty database on that server, and gives its URL. */
export async function createPostgres() {
  const name = randomId("test");
  await runOn(postgresUrl, `CREATE DATABASE ${name}`);
  // Teams' servers keep local time and local dates, and nothing may depend on either.
  await runOn(
    postgresUrl,
    `ALTER DATABASE ${name} SET TimeZone = 'Asia/Kathmandu'; ALTER DATABASE ${name} SET DateStyle = German`,
  );
  return Object.assign(new URL(postgresUrl), { pathname: name }).href;
}

/** For a test that either database would serve: Postgres where there is one, since it starts seconds sooner. */
export const quickestDatabase = async () => (postgresUrl ? { DATABASE_URL: await createPostgres() } : {});
