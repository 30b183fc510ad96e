import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { given, insertRows, sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import { callSchema, skippedSchema, toolSchemaSchema } from "../calls/schema.ts";
import { storeCalls } from "../calls/store.ts";
import { verb } from "../verb.ts";
import { redactParts, withinSessions } from "./redact-parts.ts";

const partSchema = z.object({
  /** Names one state of one file. */
  source: z.string().min(1).max(100),
  name: z.string(),
  calls: z.array(callSchema),
  schemas: z.array(toolSchemaSchema),
  /** Sent with the source's last part. */
  end: z
    .object({ formats: z.array(z.string()), skipped: z.array(skippedSchema), whole: z.boolean() })
    .nullable(),
});

export type Part = z.output<typeof partSchema>;

export async function touchImport(db: Db, id: string): Promise<void> {
  const open = await db.run(
    sql`UPDATE imports SET active_at = now() WHERE id = ${id} AND status = 'reading'`,
  );
  if (!open) throw new SanchoError("not_found", `Import ${id} has ended or was deleted.`);
}

async function saveSources(db: Db, importId: string, parts: Part[]): Promise<void> {
  const sources = [...new Map(parts.map((part) => [part.source, part])).values()];
  const insert = insertRows("sources", sources, {
    id: ["text", (part) => part.source],
    name: ["text", (part) => part.name],
  });
  await db.run(sql`${insert} ON CONFLICT DO NOTHING`);
  await db.run(sql`INSERT INTO import_sources (import_id, source_id)
    SELECT ${importId}, unnest(${sources.map((part) => part.source)}::text[]) ON CONFLICT DO NOTHING`);
  await db.run(sql`
    UPDATE sources s SET complete = given.whole, files = json_array_length(given.formats), skipped = given.skipped,
      formats = ARRAY(SELECT DISTINCT json_array_elements_text(given.formats))
    FROM ${given(
      sources.filter((part) => part.end),
      {
        id: ["text", (part) => part.source],
        whole: ["bool", (part) => part.end?.whole],
        formats: ["json", (part) => part.end?.formats],
        skipped: ["jsonb", (part) => part.end?.skipped],
      },
    )} WHERE s.id = given.id`);
}

/** Stores parts that are redacted already. `db` is a transaction. */
export async function appendParts(db: Db, id: string, read: Part[], bytes: number): Promise<number> {
  await db.lock("calls");
  await touchImport(db, id);
  await saveSources(db, id, read);
  const parts = await withinSessions(db, read, id);
  const { places, newCalls } = await storeCalls(
    db,
    parts.flatMap((part) => part.calls),
    parts.flatMap((part) => part.schemas),
  );
  const batches = parts
    .filter((part) => part.calls.length > 0)
    .map(({ source, calls }) => ({ source, places: calls.flatMap((call) => places.get(call.key) ?? []) }));
  await db.run(sql`
    INSERT INTO source_batches (source_id, call_ids, session_ids)
    SELECT source_id, call_ids::int[], string_to_array(session_ids, ' ') FROM ${given(batches, {
      source_id: ["text", (batch) => batch.source],
      call_ids: ["int[]", (batch) => batch.places.map((place) => place.rowId)],
      session_ids: ["text", (batch) => [...new Set(batch.places.map((place) => place.sessionId))].join(" ")],
    })}`);
  await db.run(sql`
    UPDATE imports SET new_calls = new_calls + ${newCalls}, calls = calls + ${places.size}, bytes_read = bytes_read + ${bytes},
      repeats = repeats OR ${places.size > newCalls},
      files = files + ${parts.reduce((sum, part) => sum + (part.end?.formats.length ?? 0), 0)}
    WHERE id = ${id}`);
  return newCalls;
}

export const appendToImport = verb({
  summary: "Add calls that the command line has read from files; safe to repeat",
  needs: "ingest",
  input: z.object({ id: z.string(), parts: z.array(partSchema), bytes: z.number().min(0) }),
  output: z.object({ newCalls: z.number() }),
  async run({ db }, { id, parts, bytes }) {
    const redacted = await redactParts(db, parts);
    return { newCalls: await db.transaction((inner) => appendParts(inner, id, redacted, bytes)) };
  },
});
