import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import { change } from "../change.ts";
import { loadMistakes } from "../rules/evidence.ts";
import { idsSchema } from "../rules/schemas.ts";
import { markToolsStale } from "../tools/directory.ts";
import { verb } from "../verb.ts";
import { markReviewed, settlePatterns } from "./lifecycle.ts";
import { requirePatterns, toolIdsOf } from "./stored.ts";
import { summarisePatterns } from "./summarise.ts";

/** A mistake remembers its own pattern, so a merge can always be undone. */
async function refile(db: Db, toolIds: string[]): Promise<void> {
  await db.run(sql`
    UPDATE mistakes m SET pattern_id = coalesce(p.merged_into_id, p.id) FROM patterns p
    WHERE p.id = m.origin_id AND p.tool_id = ANY(${toolIds}) AND m.pattern_id <> coalesce(p.merged_into_id, p.id)`);
  for (const tool of await db.prisma.tool.findMany({
    where: { id: { in: toolIds } },
    select: { id: true, name: true },
  })) {
    await summarisePatterns(db, tool.id, await loadMistakes(db, tool));
  }
  await settlePatterns(db, toolIds);
  await markToolsStale(db, toolIds);
}

export const mergePatterns = verb({
  summary: "Merge patterns of one tool into `into`, by default the commonest of them",
  needs: "triage",
  input: z.object({ ids: idsSchema, into: z.string().optional() }),
  output: z.object({ into: z.string(), merged: z.array(z.string()) }),
  run: (context, { ids, into }) =>
    change(context, async (db, audit) => {
      const patterns = await requirePatterns(db, into ? [...ids, into] : ids);
      const target =
        patterns.find(({ id }) => id === into) ?? patterns.toSorted((a, b) => b.count - a.count)[0];
      if (!target || patterns.length < 2)
        throw new SanchoError("invalid", "A merge needs at least two patterns.");
      if (toolIdsOf(patterns).length > 1)
        throw new SanchoError("invalid", "Only patterns of one tool can be merged.");
      if (target.mergedIntoId)
        throw new SanchoError("conflict", `${target.id} is itself merged into ${target.mergedIntoId}.`);
      const merged = patterns.map(({ id }) => id).filter((id) => id !== target.id);
      await db.run(
        sql`UPDATE patterns SET merged_into_id = ${target.id} WHERE id = ANY(${merged}) OR merged_into_id = ANY(${merged})`,
      );
      await markReviewed(db, [target.id, ...merged]);
      await refile(db, [target.toolId]);
      for (const id of [target.id, ...merged]) audit("pattern.merge", id, { into: target.id, merged });
      return { into: target.id, merged };
    }),
});

export const unmergePatterns = verb({
  summary: "Make merged patterns their own again",
  needs: "triage",
  input: z.object({ ids: idsSchema }),
  output: z.object({ ids: z.array(z.string()) }),
  run: (context, { ids }) =>
    change(context, async (db, audit) => {
      const patterns = await requirePatterns(db, ids);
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
