import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { SanchoError } from "../../errors.ts";
import { change } from "../change.ts";
import { idsSchema } from "../rules/schemas.ts";
import { hasTeam } from "../team/actors.ts";
import { findName } from "../team/names.ts";
import { verb } from "../verb.ts";
import { markReviewed } from "./lifecycle.ts";
import { requirePatterns } from "./stored.ts";

/** With no sign-in there is no list of people, so any name will do. */
async function requireAssignee(db: Db, name: string): Promise<string> {
  const member = (await hasTeam(db)) ? await findName(db, name) : name;
  if (!member) throw new SanchoError("invalid", `assignee: Nobody in the team is called ${name}.`);
  return member;
}

export const assignPatterns = verb({
  summary: "Assign patterns to a person, by name, or to nobody",
  needs: "triage",
  input: z.object({ ids: idsSchema, assignee: z.string().trim().min(1).max(200).nullable() }),
  output: z.object({ ids: z.array(z.string()) }),
  run: (context, { ids, assignee: name }) =>
    change(context, async (db, audit) => {
      const assignee = name === null ? null : await requireAssignee(db, name);
      for (const { id } of await requirePatterns(db, ids)) audit("pattern.assign", id, { assignee });
      await db.prisma.pattern.updateMany({ where: { id: { in: ids } }, data: { assignee } });
      await markReviewed(db, ids);
      return { ids };
    }),
});
