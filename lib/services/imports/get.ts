import { z } from "zod";
import { compareText } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { SanchoError } from "../../errors.ts";
import { skippedSchema } from "../calls/schema.ts";
import { verb } from "../verb.ts";

export const importSchema = z.object({
  id: z.string(),
  label: z.string(),
  status: z.enum(["reading", "diagnosing", "done", "failed"]),
  error: z.string().nullable(),
  bytesTotal: z.number(),
  bytesRead: z.number(),
  files: z.number(),
  sessions: z.number(),
  calls: z.number(),
  newCalls: z.number(),
  mistakes: z.number(),
  skipped: z.array(skippedSchema),
});

export type ImportReport = z.output<typeof importSchema>;

export async function readImport(db: Db, id: string): Promise<ImportReport> {
  const row = await db.prisma.import.findUnique({ where: { id } });
  if (!row) throw new SanchoError("not_found", `There is no import ${id}.`);
  const sources = await db.prisma.source.findMany({
    where: { imports: { some: { importId: id } }, skipped: { not: [] } },
    select: { name: true, skipped: true },
  });
  sources.sort((a, b) => compareText(a.name, b.name));
  return importSchema.parse({ ...row, skipped: sources.flatMap((source) => source.skipped) });
}

export const getImport = verb({
  summary: "An import's progress, totals and what it skipped",
  needs: "read",
  input: z.object({ id: z.string() }),
  output: importSchema,
  run: ({ db }, { id }) => readImport(db, id),
});
