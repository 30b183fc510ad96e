import pg from "pg";
import { messageOf, SanchoError } from "../errors.ts";
import type { Connections } from "./embedded.ts";

const CONNECT_TIMEOUT_MS = 10_000;
/** The last migration of the Sancho that paid no heed to `?schema=`. */
const BEFORE_SCHEMAS = "20261225154504_mistake_days";

interface Place {
  role: string;
  database: string;
  schema: string;
  /** Where tables go when no schema is named. */
  usual: string | null;
  searchPath: string;
  exists: boolean;
  migrated: boolean;
  mayUse: boolean;
  mayCreate: boolean;
}

const PLACE = `
  SELECT current_user AS role, current_database() AS database, asked.name AS schema, current_schema() AS usual,
    current_setting('search_path') AS "searchPath", n.oid IS NOT NULL AS exists, has_schema_privilege(n.oid, 'USAGE') AS "mayUse",
    EXISTS (SELECT FROM pg_class WHERE relnamespace = n.oid AND relname = '_prisma_migrations') AS migrated,
    coalesce(has_schema_privilege(n.oid, 'CREATE'), has_database_privilege(current_database(), 'CREATE')) AS "mayCreate"
  FROM (SELECT coalesce($1::text, current_schema(), 'public') AS name) asked LEFT JOIN pg_namespace n ON nspname = asked.name`;

async function refuseToLeaveData(client: pg.Client, { schema, usual }: Place): Promise<void> {
  const last = await client
    .query("SELECT max(migration_name) AS name FROM _prisma_migrations")
    .catch(() => null);
  if (last?.rows[0].name !== BEFORE_SCHEMAS) return;
  throw new SanchoError(
    "conflict",
    `An earlier Sancho ignored ?schema=${schema} and kept its data in the schema ${usual}; remove it from DATABASE_URL to open that data.`,
  );
}

const placeOf = async (client: pg.Client, schema: string | null): Promise<Place> =>
  (await client.query<Place>(PLACE, [schema])).rows[0] as Place;

const serves = ({ migrated, mayCreate, exists, mayUse }: Place): boolean =>
  (migrated || mayCreate) && (mayUse || !exists);

/** Postgres passes over a schema that the role may not use, though that is the one its search path means. */
async function placeOnPath(client: pg.Client): Promise<Place> {
  const usual = await placeOf(client, null);
  if (usual.usual && serves(usual)) return usual;
  let absent: Place | undefined;
  for (const [word, quoted] of usual.searchPath.matchAll(/"((?:[^"]|"")*)"|[^\s,]+/g)) {
    const name = quoted?.replaceAll('""', '"') ?? word.toLowerCase();
    if (name === "" || name.startsWith("pg_")) continue;
    const place = await placeOf(client, name === "$user" ? usual.role : name);
    if (place.exists) return place;
    if (name !== "$user") absent ??= place;
  }
  return absent ?? usual;
}

/** Gives the schema for Sancho's tables: Prisma's `?schema=`, or else the first on the search path. */
async function prepareSchema(client: pg.Client, asked: string | null): Promise<string> {
  if (asked?.startsWith("pg_"))
    throw new SanchoError(
      "invalid",
      `Postgres keeps schema names like ${asked} for itself; name another in DATABASE_URL.`,
    );
  const place = await (asked ? placeOf(client, asked) : placeOnPath(client));
  const [role, database, schema] = [place.role, place.database, place.schema].map(pg.escapeIdentifier);
  if (!place.migrated) await refuseToLeaveData(client, place);
  if (!serves(place)) {
    const grant = place.exists ? `USAGE, CREATE ON SCHEMA ${schema}` : `CREATE ON DATABASE ${database}`;
    throw new SanchoError(
      "unavailable",
      `The role ${role} may not keep Sancho's tables in the schema ${schema}. As the database's owner, run: GRANT ${grant} TO ${role};`,
    );
  }
  // Under the migrations' lock, since two processes may start at once.
  if (!place.exists)
    await client.query(
      `SELECT pg_advisory_xact_lock(hashtext('sancho.catalog')); CREATE SCHEMA IF NOT EXISTS ${schema}`,
    );
  return place.schema;
}

const UNTRUSTED = /^(UNABLE_TO_(VERIFY|GET_ISSUER)|(DEPTH_ZERO_)?SELF_SIGNED)/;

async function connectOnce(url: string): Promise<pg.Client> {
  let place = "";
  try {
    // This reads the files that the URL names.
    const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
    place = ` at ${client.host}:${client.port}/${client.database}`;
    await client.connect();
    return client;
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    const advice = UNTRUSTED.test(code)
      ? " Name the certificate of its authority with sslrootcert=FILE."
      : "";
    throw new SanchoError(
      "unavailable",
      `Cannot connect to the database${place} named by DATABASE_URL (${messageOf(error) || code}).${advice}`,
    );
  }
}

export async function connectPostgres(url: string): Promise<Connections> {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new SanchoError(
      "invalid",
      "DATABASE_URL must look like postgres://user:password@host:5432/database.",
    );
  }
  const probe = await connectOnce(url);
  const asked = new URLSearchParams(url.split("?")[1]).get("schema") || null;
  const schema = await prepareSchema(probe, asked).finally(() => probe.end());
  // Compiling takes longer than any of these queries runs. Prisma's adapter reads and writes times as if in UTC.
  const settings = `SET jit = off; SET TimeZone = UTC; SET DateStyle = ISO; SET search_path = ${pg.escapeIdentifier(schema)}`;
  const pool = new pg.Pool({
    connectionString: url,
    max: 10,
    keepAlive: true,
    onConnect: (client) => client.query(settings),
  });
  return { pool, schema, close: () => pool.end() };
}
