import { z } from "zod";
import { sql } from "../../db/sql.ts";
import { verb } from "../verb.ts";
import { touchImport } from "./append.ts";

export const reuseSources = verb({
  summary: "Count towards an import the files that are stored whole already, and name them",
  needs: "ingest",
  input: z.object({ id: z.string(), sources: z.array(z.string().max(100)) }),
  output: z.object({ reused: z.array(z.string()) }),
  run: (context, { id, sources }) =>
    context.db.transaction(async (db) => {
      await db.lock("calls");
      await touchImport(db, id);
      const reused = await db.rows<{ id: string }>(sql`
        WITH whole AS (SELECT id FROM sources WHERE id = ANY(${sources}) AND complete),
        linked AS (INSERT INTO import_sources (import_id, source_id) SELECT ${id}, id FROM whole ON CONFLICT DO NOTHING)
        SELECT id FROM whole`);
      if (reused.length > 0) await db.prisma.import.update({ where: { id }, data: { repeats: true } });
      return { reused: reused.map((source) => source.id) };
    }),
});
