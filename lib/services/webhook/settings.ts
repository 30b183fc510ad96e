import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { digest, randomId } from "../../digest.ts";
import { SanchoError } from "../../errors.ts";
import { addressSchema } from "../post-json.ts";
import { lastActor, staleError } from "../stale.ts";
import { asOutput, verb } from "../verb.ts";
import { SECRET_PREFIX, sendSigned } from "./deliver.ts";

const DELIVERIES_SHOWN = 5;

/** Each address gets a new secret. */
const versionOf = (webhook: { secret: string } | null): string =>
  webhook ? digest(webhook.secret, 8) : "none";

const seenSchema = z.string().optional().describe("The `version` that you read");

async function refuseStale(db: Db, seen: string | undefined): Promise<void> {
  const webhook = await db.prisma.webhook.findFirst();
  if (seen === undefined || seen === versionOf(webhook)) return;
  const now = webhook ? `it has a new address, at ${new URL(webhook.url).host}` : "it was removed";
  throw staleError(await lastActor(db, "settings", "webhook."), "the webhook", now);
}

const deliverySchema = z.object({
  id: z.string(),
  time: z.iso.datetime(),
  status: z.enum(["delivered", "waiting", "failed"]),
  attempts: z.number(),
  error: z.string().nullable(),
});

export const getWebhook = verb({
  summary: "The webhook's host, if one is set, and its last deliveries",
  needs: "admin",
  input: z.object({}),
  output: z.object({
    /** The rest of a Slack address is a secret. */
    host: z.string().nullable(),
    version: z.string(),
    deliveries: z.array(deliverySchema),
  }),
  async run({ db }) {
    const webhook = await db.prisma.webhook.findFirst();
    const rows = await db.prisma.announcement.findMany({
      orderBy: { createdAt: "desc" },
      take: DELIVERIES_SHOWN,
    });
    return {
      host: webhook && new URL(webhook.url).host,
      version: versionOf(webhook),
      deliveries: rows.map((row) => {
        const status = row.deliveredAt ? "delivered" : row.dueAt ? "waiting" : "failed";
        return asOutput(deliverySchema, { ...row, time: row.createdAt, status });
      }),
    };
  },
});

export const setWebhook = verb({
  summary: "Announce new and regressed patterns to an address; gives the signing secret, this once",
  needs: "admin",
  input: z.object({ url: addressSchema, dashboardUrl: addressSchema.optional(), seen: seenSchema }),
  output: z.object({ secret: z.string() }),
  async change({ db, audit }, { url, dashboardUrl, seen }) {
    await refuseStale(db, seen);
    const secret = SECRET_PREFIX + randomBytes(24).toString("base64");
    const data = { url, secret, dashboardUrl: dashboardUrl ? new URL(dashboardUrl).origin : null };
    await db.prisma.webhook.upsert({ where: { row: 1 }, create: data, update: data });
    audit("webhook.set", "settings", { host: new URL(url).host });
    return { secret };
  },
});

export const removeWebhook = verb({
  summary: "Stop announcing patterns, and drop what waits to be sent",
  needs: "admin",
  input: z.object({ seen: seenSchema }),
  output: z.object({}),
  async change({ db, audit }, { seen }) {
    await refuseStale(db, seen);
    await db.prisma.webhook.deleteMany();
    await db.prisma.announcement.deleteMany();
    audit("webhook.remove", "settings");
    return {};
  },
});

export const testWebhook = verb({
  summary: "Send the webhook a signed test message",
  needs: "admin",
  input: z.object({}),
  output: z.object({}),
  async run({ db }) {
    const webhook = await db.prisma.webhook.findFirst();
    if (!webhook) throw new SanchoError("not_found", "No webhook is set.");
    const text = "Sancho will announce new and regressed patterns here.";
    await sendSigned(webhook, { id: randomId("msg"), body: JSON.stringify({ type: "test", text }) });
    return {};
  },
});
