import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { addressSchema } from "../post-json.ts";
import { lastActor, staleError, wasAndIs } from "../stale.ts";
import { verb } from "../verb.ts";

const usageSchema = z.object({
  /** Patterns that are covered or dismissed, and of those the ones that no model was asked about. */
  settled: z.number(),
  settledWithoutModel: z.number(),
  patternsAsked: z.number(),
  calls: z.number(),
  failed: z.number(),
  tokens: z.number(),
  durationMs: z.number(),
});

export const getAdviser = verb({
  summary: "The model that may be asked for advice, if any, and how much it has been used",
  needs: "admin",
  input: z.object({}),
  output: z.object({
    adviser: z.object({ baseUrl: z.string(), model: z.string(), hasKey: z.boolean() }).nullable(),
    usage: usageSchema,
  }),
  async run({ db }) {
    const stored = await db.prisma.adviser.findFirst();
    const asked = await db.prisma.advice.groupBy({ by: "patternId" });
    const totals = await db.prisma.advice.aggregate({
      _count: { id: true, error: true },
      _sum: { tokens: true, durationMs: true },
    });
    const settled = { mergedIntoId: null, status: { in: ["covered", "dismissed"] } };
    const unasked = { ...settled, id: { notIn: asked.map(({ patternId }) => patternId) } };
    return {
      adviser: stored && { baseUrl: stored.baseUrl, model: stored.model, hasKey: stored.key !== null },
      usage: {
        settled: await db.prisma.pattern.count({ where: settled }),
        settledWithoutModel: await db.prisma.pattern.count({ where: unasked }),
        patternsAsked: asked.length,
        calls: totals._count.id,
        failed: totals._count.error,
        tokens: totals._sum.tokens ?? 0,
        durationMs: totals._sum.durationMs ?? 0,
      },
    };
  },
});

const seenSchema = z.object({ baseUrl: z.string(), model: z.string() }).nullish();

async function refuseStale(db: Db, seen: z.output<typeof seenSchema>): Promise<void> {
  const words = (adviser: typeof seen): string =>
    adviser ? `${adviser.model} at ${adviser.baseUrl}` : "off";
  const now = words(await db.prisma.adviser.findFirst());
  if (seen !== undefined && words(seen) !== now)
    throw staleError(await lastActor(db, "settings", "adviser."), "model advice", wasAndIs(words(seen), now));
}

export const setAdviser = verb({
  summary: "Allow asking an OpenAI-compatible endpoint for advice; the key is never shown again",
  needs: "admin",
  input: z.object({
    baseUrl: addressSchema,
    model: z.string().trim().min(1).max(200),
    key: z
      .string()
      .trim()
      .max(2000)
      .regex(/^[!-~]*$/, "A key holds only visible ASCII characters")
      .optional(),
    seen: seenSchema,
  }),
  output: z.object({}),
  async change({ db, audit }, { baseUrl, model, key, seen }) {
    await refuseStale(db, seen);
    const before = await db.prisma.adviser.findFirst();
    // A kept key would be handed to whichever address came next.
    const data = { baseUrl, model, key: key || (before?.baseUrl === baseUrl ? before.key : null) };
    await db.prisma.adviser.upsert({ where: { row: 1 }, create: data, update: data });
    audit("adviser.set", "settings", { host: new URL(baseUrl).host, model });
    return {};
  },
});

export const removeAdviser = verb({
  summary: "Turn model advice off, and forget the key",
  needs: "admin",
  input: z.object({ seen: seenSchema }),
  output: z.object({}),
  async change({ db, audit }, { seen }) {
    await refuseStale(db, seen);
    await db.prisma.adviser.deleteMany();
    audit("adviser.remove", "settings");
    return {};
  },
});
