import { z } from "zod";
import { compareText } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import { skippedSchema } from "../calls/schema.ts";
import { verb } from "../verb.ts";
import { isUnattended } from "../workers.ts";
import { STALLED } from "./heartbeat.ts";
import { IMPORT_TOTALS } from "./supplied.ts";

export const importSchema = z.object({
  id: z.string(),
  label: z.string(),
  status: z.enum(["reading", "diagnosing", "done", "failed"]),
  stalled: z.boolean().describe("It is reading, but whatever sends its files has gone quiet"),
  unattended: z.boolean().describe("It waits to be diagnosed, and no server or worker does jobs"),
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
  // A running import is asked about many times a second, and its totals are not final.
  const [totals] = ["done", "failed"].includes(row.status)
    ? await db.rows<Pick<ImportReport, "sessions" | "mistakes">>(
        sql`SELECT ${IMPORT_TOTALS} FROM imports i WHERE id = ${id}`,
      )
    : await db.rows<Pick<ImportReport, "stalled">>(
        sql`SELECT ${STALLED} AS stalled FROM imports i WHERE id = ${id}`,
      );
  const sources = await db.prisma.source.findMany({
    where: { imports: { some: { importId: id } }, skipped: { not: [] } },
    select: { name: true, skipped: true },
  });
  sources.sort((a, b) => compareText(a.name, b.name));
  const skipped = sources.flatMap((source) => source.skipped);
  const unattended = row.status === "diagnosing" && (await isUnattended(db));
  return importSchema.parse({
    unattended,
    sessions: 0,
    mistakes: 0,
    stalled: false,
    ...row,
    ...totals,
    skipped,
  });
}

export const getImport = verb({
  summary: "An import's progress, totals and what it skipped",
  needs: "read",
  input: z.object({ id: z.string() }),
  output: importSchema,
  run: ({ db }, { id }) => readImport(db, id),
});
