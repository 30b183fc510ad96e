import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { SanchoError } from "../../errors.ts";
import { idsSchema } from "../rules/schemas.ts";
import { hasTeam } from "../team/actors.ts";
import { findName } from "../team/names.ts";
import { changeInput, undoable } from "../undo/undoable.ts";
import { verb } from "../verb.ts";
import { markReviewed } from "./lifecycle.ts";
import { unchangedPatterns } from "./stale.ts";
import { seenPatternsSchema } from "./state.ts";

/** With no sign-in there is no list of people, so any name will do. */
async function requireAssignee(db: Db, name: string): Promise<string> {
  const member = (await hasTeam(db)) ? await findName(db, name) : name;
  if (!member) throw new SanchoError("invalid", `assignee: Nobody in the team is called ${name}.`);
  return member;
}

export const assignPatterns = verb({
  summary: "Assign patterns to a person, by name, or to nobody",
  needs: "triage",
  input: z.object({
    ids: idsSchema,
    assignee: z.string().trim().min(1).max(200).nullable(),
    seen: seenPatternsSchema,
    ...changeInput,
  }),
  output: z.object({ ids: z.array(z.string()) }),
  run: (context, { ids, seen, change, assignee: name }) =>
    undoable(context, { change, needs: "triage" }, async (db, audit, watch) => {
      const assignee = name === null ? null : await requireAssignee(db, name);
      const patterns = await unchangedPatterns(db, ids, seen, "assignee");
      await watch({ patterns: ids });
      for (const { id } of patterns) audit("pattern.assign", id, { assignee });
      await db.prisma.pattern.updateMany({ where: { id: { in: ids } }, data: { assignee } });
      await markReviewed(db, ids);
      return { ids };
    }),
});
