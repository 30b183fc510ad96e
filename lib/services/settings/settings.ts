import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { change } from "../change.ts";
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

export const updateSettings = verb({
  summary: "Change some of the catalog's settings",
  needs: "admin",
  input: settingsSchema.partial().strict(),
  output: settingsSchema,
  run: (context, changes) =>
    change(context, async (db, audit) => {
      const settings = { ...(await readSettings(db)), ...changes };
      await db.prisma.catalog.updateMany({ data: { settings } });
      // The names only: the terms are secrets.
      audit("settings.update", "settings", { changed: Object.keys(changes) });
      return settings;
    }),
});
