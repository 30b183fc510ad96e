import { z } from "zod";
import { verb } from "../verb.ts";
import { markReviewed } from "./lifecycle.ts";
import { requirePatterns } from "./stored.ts";

export const commentOnPattern = verb({
  summary: "Comment on a pattern",
  needs: "triage",
  input: z.object({ id: z.string(), body: z.string().trim().min(1).max(10_000) }),
  output: z.object({ id: z.number() }),
  async change({ db, audit, actor }, { id, body }) {
    await requirePatterns(db, [id]);
    const comment = await db.prisma.comment.create({
      data: { patternId: id, author: actor.name, body },
    });
    await markReviewed(db, [id]);
    audit("pattern.comment", id, { comment: comment.id });
    return { id: comment.id };
  },
});
