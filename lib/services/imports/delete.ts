import { z } from "zod";
import { sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import { removeCalls } from "../calls/remove.ts";
import { verb } from "../verb.ts";
import { isDemoLabel } from "./demo-marks.ts";
import { removeDemoWork } from "./remove-demo.ts";

export const deleteImport = verb({
  summary:
    "Delete an import and its calls, except those that another import supplied too. The demo goes whole, with its rules and release",
  needs: "decide",
  input: z.object({ id: z.string() }),
  output: z.object({ calls: z.number() }),
  async change({ db, audit }, { id }) {
    await db.lock("calls");
    const found = await db.prisma.import.findUnique({ where: { id } });
    if (!found) throw new SanchoError("not_found", `There is no import ${id}.`);
    const demo = isDemoLabel(found.label);
    const all = demo ? await db.prisma.import.findMany({ where: { label: { startsWith: "Demo" } } }) : [];
    const ids = [id, ...all.flatMap((each) => (isDemoLabel(each.label) ? each.id : []))];
    await db.prisma.import.deleteMany({ where: { id: { in: ids } } });
    const calls = await db.rows<{ id: number }>(sql`
        WITH orphans AS (SELECT * FROM source_batches WHERE source_id NOT IN (SELECT source_id FROM import_sources))
        SELECT unnest(call_ids) AS id FROM orphans
        EXCEPT SELECT unnest(call_ids) FROM source_batches WHERE source_id IN (SELECT source_id FROM import_sources)`);
    await db.prisma.source.deleteMany({ where: { imports: { none: {} } } });
    await removeCalls(
      db,
      calls.map((call) => call.id),
    );
    if (demo) await removeDemoWork(db, audit);
    audit("import.delete", id, { calls: calls.length });
    return { calls: calls.length };
  },
});
