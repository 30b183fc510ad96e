import { z } from "zod";
import { sql } from "../../db/sql.ts";
import { verb } from "../verb.ts";
import { importSchema, readImport } from "./get.ts";

export const finishImport = verb({
  summary: "Say that an import has sent everything, or why it could not; repeat it to follow the diagnosis",
  needs: "ingest",
  input: z.object({ id: z.string(), error: z.string().max(1000).optional() }),
  output: importSchema,
  async run({ db, wake }, { id, error }) {
    await db.run(sql`
      UPDATE imports SET status = 'diagnosing', active_at = now(), error = coalesce(${error ?? null}, error),
        files = (SELECT coalesce(sum(files), 0) FROM (
          SELECT max(s.files) AS files FROM import_sources l JOIN sources s ON s.id = l.source_id
          WHERE l.import_id = ${id} GROUP BY s.name) named)
      WHERE id = ${id} AND status = 'reading'`);
    wake();
    return readImport(db, id);
  },
});
