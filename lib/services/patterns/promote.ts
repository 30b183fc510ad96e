import { z } from "zod";
import { sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import { markSessionsStale } from "../diagnosis/stale.ts";
import { verb } from "../verb.ts";

export const promoteFailures = verb({
  summary:
    "Treat a group of ordinary failures as mistakes, which gives it a pattern; `promoted: false` undoes that",
  needs: "triage",
  input: z.object({ id: z.string(), promoted: z.boolean().default(true) }),
  output: z.object({ id: z.string() }),
  async change({ db, audit }, { id, promoted }) {
    const group = await db.prisma.failureGroup.findUnique({ where: { id } });
    if (!group) throw new SanchoError("not_found", `There is no group of failures ${id}.`);
    await db.prisma.failureGroup.update({ where: { id }, data: { promoted } });
    await markSessionsStale(
      db,
      sql`SELECT session_id FROM failures WHERE group_id = ${id}
        UNION SELECT session_id FROM mistakes WHERE tool_id = ${group.toolId} AND kind = 'other'`,
    );
    audit(promoted ? "failures.promote" : "failures.demote", id);
    return { id };
  },
});
