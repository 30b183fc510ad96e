import { z } from "zod";
import { sql } from "../../db/sql.ts";
import { change } from "../change.ts";
import { addressSchema } from "../post-json.ts";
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
    const [usage] = await db.rows(sql`
      SELECT * FROM
        (SELECT count(*) AS settled,
          count(*) FILTER (WHERE id NOT IN (SELECT pattern_id FROM advice)) AS "settledWithoutModel"
          FROM patterns WHERE merged_into_id IS NULL AND status IN ('covered', 'dismissed')) patterns,
        (SELECT count(DISTINCT pattern_id) AS "patternsAsked", count(*) AS calls, count(error) AS failed,
          coalesce(sum(tokens), 0) AS tokens, coalesce(sum(duration_ms), 0) AS "durationMs" FROM advice) asked`);
    return {
      adviser: stored && { baseUrl: stored.baseUrl, model: stored.model, hasKey: stored.key !== null },
      usage: usageSchema.parse(usage),
    };
  },
});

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
  }),
  output: z.object({}),
  run: (context, { baseUrl, model, key }) =>
    change(context, async (db, audit) => {
      const before = await db.prisma.adviser.findFirst();
      // A kept key would be handed to whichever address came next.
      const data = { baseUrl, model, key: key || (before?.baseUrl === baseUrl ? before.key : null) };
      await db.prisma.adviser.upsert({ where: { row: 1 }, create: data, update: data });
      audit("adviser.set", "settings", { host: new URL(baseUrl).host, model });
      return {};
    }),
});

export const removeAdviser = verb({
  summary: "Turn model advice off, and forget the key",
  needs: "admin",
  input: z.object({}),
  output: z.object({}),
  run: (context) =>
    change(context, async (db, audit) => {
      await db.prisma.adviser.deleteMany();
      audit("adviser.remove", "settings");
      return {};
    }),
});
