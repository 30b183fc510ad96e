import { z } from "zod";
import { sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import { removeCalls } from "../calls/remove.ts";
import { change } from "../change.ts";
import { verb } from "../verb.ts";

export const deleteImport = verb({
  summary: "Delete an import and its calls, except those that another import supplied too",
  needs: "decide",
  input: z.object({ id: z.string() }),
  output: z.object({ calls: z.number() }),
  run: (context, { id }) =>
    change(context, async (db, audit) => {
      await db.lock("calls");
      const { count } = await db.prisma.import.deleteMany({ where: { id } });
      if (count === 0) throw new SanchoError("not_found", `There is no import ${id}.`);
      const calls = await db.rows<{ id: number }>(sql`
        WITH orphans AS (SELECT * FROM source_batches WHERE source_id NOT IN (SELECT source_id FROM import_sources))
        SELECT unnest(call_ids) AS id FROM orphans
        EXCEPT SELECT unnest(call_ids) FROM source_batches WHERE source_id IN (SELECT source_id FROM import_sources)`);
      await db.prisma.source.deleteMany({ where: { imports: { none: {} } } });
      await removeCalls(
        db,
        calls.map((call) => call.id),
      );
      audit("import.delete", id, { calls: calls.length });
      return { calls: calls.length };
    }),
});
