import { readConfig } from "../../config.ts";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { digest } from "../../digest.ts";
import { SanchoError } from "../../errors.ts";
import { type Context, OWNER } from "../context.ts";

const GUESSES_PER_ACCOUNT = 10;
const SIGN_INS_PER_ADDRESS = 300;

/** Counts one request in the database, so that the limit holds over all servers. */
async function limit(db: Db, key: string, perMinute: number, what: string): Promise<void> {
  const fresh = sql`old.since > now() - interval '1 minute'`;
  const [counted] = await db.rows<{ count: number; secondsLeft: number }>(sql`
    INSERT INTO rate_limits AS old (key, since, count) VALUES (${digest(key)}, now(), 1)
    ON CONFLICT (key) DO UPDATE SET
      count = CASE WHEN ${fresh} THEN old.count + 1 ELSE 1 END,
      since = CASE WHEN ${fresh} THEN old.since ELSE now() END
    RETURNING count, greatest(1, ceil(extract(epoch FROM since + interval '1 minute' - now()))) AS "secondsLeft"`);
  if (counted && counted.count > perMinute)
    throw new SanchoError(
      "rate_limited",
      `There were over ${perMinute} ${what} in a minute; wait a little.`,
      { retryAfter: counted.secondsLeft },
    );
}

export const limitGuesses = (db: Db, email: string): Promise<void> =>
  limit(db, `account ${email}`, GUESSES_PER_ACCOUNT, "tries at this account's password");

export const limitSignIns = (db: Db, address: string): Promise<void> =>
  limit(db, `address ${address}`, SIGN_INS_PER_ADDRESS, "sign-ins from this address");

export async function limitIngest({ db, actor }: Context): Promise<void> {
  const sender = actor.tokenId ?? actor.id;
  if (sender !== OWNER.id) await limit(db, `ingest ${sender}`, readConfig().ingestLimit, "ingest requests");
}

export async function forgetExpired(db: Db): Promise<void> {
  const expired = { where: { expiresAt: { lt: new Date() } } };
  await db.prisma.rateLimit.deleteMany({ where: { since: { lt: new Date(Date.now() - 60_000) } } });
  await db.prisma.signIn.deleteMany(expired);
  await db.prisma.verification.deleteMany(expired);
}
