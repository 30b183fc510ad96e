import { createHmac } from "node:crypto";
import { DAY_MS } from "../../db/days.ts";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { messageOf } from "../../errors.ts";
import type { Announcement } from "../../generated/prisma/client.ts";
import { postJson } from "../post-json.ts";
import { announcePatterns } from "./announce.ts";

export const SECRET_PREFIX = "whsec_";
const TIMEOUT_MS = 10_000;
const MOST_ATTEMPTS = 10;
const FIRST_WAIT_S = 30;
const DAYS_KEPT = 30;

type Message = Pick<Announcement, "id" | "body">;

/** Signed as standardwebhooks.com lays down, so its libraries verify it. */
export async function sendSigned(
  { url, secret }: { url: string; secret: string },
  { id, body }: Message,
): Promise<void> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  const headers = {
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${signature}`,
  };
  await postJson(url, { body, headers, timeoutMs: TIMEOUT_MS });
}

/** Taking a message books its next attempt, so no two workers send it, and one that dies loses nothing. */
async function takeDue(db: Db): Promise<Message | undefined> {
  const [message] = await db.rows<Message>(sql`
    UPDATE outbox SET attempts = attempts + 1,
      due_at = CASE WHEN attempts + 1 < ${MOST_ATTEMPTS} THEN now() + make_interval(secs => ${FIRST_WAIT_S} * 2 ^ attempts) END
    WHERE id = (SELECT id FROM outbox WHERE due_at <= now() ORDER BY created_at LIMIT 1 FOR UPDATE SKIP LOCKED)
    RETURNING id, body`);
  return message;
}

/** Announces what is new, and sends what is due. Any number of workers may run it at once. */
export async function deliverWebhooks(db: Db, signal?: AbortSignal): Promise<void> {
  const webhook = await db.prisma.webhook.findFirst();
  if (!webhook) return;
  await announcePatterns(db);
  while (!signal?.aborted) {
    const message = await takeDue(db);
    if (!message) break;
    const data = await sendSigned(webhook, message).then(
      () => ({ dueAt: null, deliveredAt: new Date(), error: null }),
      (error: unknown) => ({ error: messageOf(error) }),
    );
    await db.prisma.announcement.updateMany({ where: { id: message.id }, data });
  }
  const old = { lt: new Date(Date.now() - DAYS_KEPT * DAY_MS) };
  await db.prisma.announcement.deleteMany({ where: { dueAt: null, createdAt: old } });
}
