import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import { idsSchema } from "../rules/schemas.ts";
import { markToolsStale } from "../tools/directory.ts";
import { changeInput, undoable } from "../undo/undoable.ts";
import { verb } from "../verb.ts";
import { markReviewed, settlePatterns } from "./lifecycle.ts";
import { unchangedPatterns } from "./stale.ts";
import { seenPatternsSchema } from "./state.ts";
import { toolIdsOf } from "./stored.ts";
import { summarisePatterns } from "./summarise.ts";
import { updateMistakes } from "./tally.ts";

/** A mistake remembers its own pattern, so a merge can always be undone. */
export async function refile(db: Db, toolIds: string[]): Promise<void> {
  const misfiled = await db.rows<{ id: string }>(sql`
    SELECT DISTINCT p.id FROM patterns p JOIN mistakes m ON m.origin_id = p.id
    WHERE p.tool_id = ANY(${toolIds}) AND m.pattern_id <> coalesce(p.merged_into_id, p.id)`);
  await updateMistakes(
    db,
    sql`pattern_id = (SELECT coalesce(merged_into_id, id) FROM patterns WHERE id = origin_id)`,
    sql`origin_id = ANY(${misfiled.map(({ id }) => id)})`,
  );
  await summarisePatterns(db, toolIds);
  await settlePatterns(db, toolIds);
  await markToolsStale(db, toolIds);
}

export const mergePatterns = verb({
  summary:
    "Merge patterns of one tool into `into`, by default the commonest of them. If that has no assignee, it takes theirs",
  needs: "triage",
  input: z.object({ ids: idsSchema, into: z.string().optional(), seen: seenPatternsSchema, ...changeInput }),
  output: z.object({ into: z.string(), merged: z.array(z.string()), assignee: z.string().nullable() }),
  run: (context, { ids, into, seen, change }) =>
    undoable(context, { change, needs: "triage" }, async (db, audit, watch) => {
      const patterns = await unchangedPatterns(db, into ? [...ids, into] : ids, seen, "merge");
      patterns.sort((a, b) => b.count - a.count);
      const target = patterns.find(({ id }) => id === into) ?? patterns[0];
      if (!target || patterns.length < 2)
        throw new SanchoError("invalid", "A merge needs at least two patterns.");
      if (toolIdsOf(patterns).length > 1)
        throw new SanchoError("invalid", "Only patterns of one tool can be merged.");
      if (target.mergedIntoId)
        throw new SanchoError("conflict", `${target.id} is itself merged into ${target.mergedIntoId}.`);
      const merged = patterns.map(({ id }) => id).filter((id) => id !== target.id);
      const where = { OR: [{ id: { in: merged } }, { mergedIntoId: { in: merged } }] };
      const moving = await db.prisma.pattern.findMany({ where, select: { id: true } });
      await watch({ patterns: [target.id, ...moving.map(({ id }) => id)] });
      await db.prisma.pattern.updateMany({ where, data: { mergedIntoId: target.id } });
      const assignee = target.assignee ?? patterns.find((pattern) => pattern.assignee)?.assignee ?? null;
      if (assignee !== target.assignee) {
        await db.prisma.pattern.updateMany({ where: { id: target.id }, data: { assignee } });
        audit("pattern.assign", target.id, { assignee });
      }
      await markReviewed(db, [target.id, ...merged]);
      await refile(db, [target.toolId]);
      for (const id of [target.id, ...merged]) audit("pattern.merge", id, { into: target.id, merged });
      return { into: target.id, merged, assignee };
    }),
});

export const unmergePatterns = verb({
  summary: "Make merged patterns their own again",
  needs: "triage",
  input: z.object({ ids: idsSchema, seen: seenPatternsSchema, ...changeInput }),
  output: z.object({ ids: z.array(z.string()) }),
  run: (context, { ids, seen, change }) =>
    undoable(context, { change, needs: "triage" }, async (db, audit, watch) => {
      const patterns = await unchangedPatterns(db, ids, seen, "merge");
      await watch({ patterns: ids });
      for (const { id, mergedIntoId } of patterns) {
        if (!mergedIntoId) throw new SanchoError("conflict", `${id} is not merged into another pattern.`);
        for (const subject of [id, mergedIntoId])
          audit("pattern.unmerge", subject, { pattern: id, from: mergedIntoId });
      }
      await db.prisma.pattern.updateMany({ where: { id: { in: ids } }, data: { mergedIntoId: null } });
      await refile(db, toolIdsOf(patterns));
      return { ids };
    }),
});
