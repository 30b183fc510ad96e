import { z } from "zod";
import { canonicalJson } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { markForRedaction } from "../redaction/stale.ts";
import { lastActor, staleError } from "../stale.ts";
import { verb } from "../verb.ts";
import { readCatalog } from "./catalog.ts";

const settingsSchema = z.object({
  /** Redacted wherever they appear, beside the built-in rules. */
  redactTerms: z.array(z.string().trim().min(3).max(200)).max(500),
  retentionDays: z.int().min(1).max(36_500).nullable(),
  /** Whoever wrote a rule may not be the one who approves it. */
  secondApprover: z.boolean(),
});

export type Settings = z.output<typeof settingsSchema>;

const DEFAULTS: Settings = { redactTerms: [], retentionDays: null, secondApprover: false };

export async function readSettings(db: Db): Promise<Settings> {
  return settingsSchema.parse({ ...DEFAULTS, ...((await readCatalog(db)).settings as object) });
}

export const getSettings = verb({
  summary: "The catalog's settings",
  needs: "admin",
  input: z.object({}),
  output: settingsSchema,
  run: ({ db }) => readSettings(db),
});

const DIFFERENCES: { [Name in keyof Settings]: (was: Settings[Name], now: Settings[Name]) => string } = {
  redactTerms(was, now) {
    const terms = (verb: string, these: string[], those: string[]): string[] =>
      these.filter((term) => !those.includes(term)).map((term) => `“${term}” was ${verb}`);
    return `among the terms to redact, ${[...terms("added", now, was), ...terms("removed", was, now)].join(", ") || "the order changed"}`;
  },
  retentionDays: (was, now) =>
    `the days to keep calls went from ${was ?? "no limit"} to ${now ?? "no limit"}`,
  secondApprover: (_was, now) => `the second approver was turned ${now ? "on" : "off"}`,
};

const differing = (some: Partial<Settings>, stored: Settings): (keyof Settings)[] =>
  settingsSchema
    .keyof()
    .options.filter(
      (name) => some[name] !== undefined && canonicalJson(some[name]) !== canonicalJson(stored[name]),
    );

const differenceIn = <Name extends keyof Settings>(name: Name, was: Settings, now: Settings): string =>
  DIFFERENCES[name](was[name], now[name]);

export const updateSettings = verb({
  summary: "Change some of the catalog's settings",
  needs: "admin",
  input: settingsSchema
    .partial()
    .extend({
      seen: settingsSchema
        .optional()
        .describe("As you read them. If any has changed since, nothing is saved"),
    })
    .strict(),
  output: settingsSchema,
  async change({ db, audit }, { seen, ...wanted }) {
    const stored = await readSettings(db);
    const changed = differing(wanted, stored);
    if (changed.length === 0) return stored;
    const stale = seen ? differing(seen, stored).map((name) => differenceIn(name, seen, stored)) : [];
    if (stale.length > 0)
      throw staleError(await lastActor(db, "settings", "settings."), "this page", stale.join("; "));
    const settings = { ...stored, ...wanted };
    await db.prisma.catalog.updateMany({ data: { settings } });
    if (settings.redactTerms.some((term) => !stored.redactTerms.includes(term))) await markForRedaction(db);
    // The names only: the terms are secrets.
    audit("settings.update", "settings", { changed });
    return settings;
  },
});
