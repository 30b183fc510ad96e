import { z } from "zod";
import { SanchoError } from "../../errors.ts";
import { change } from "../change.ts";
import { verb } from "../verb.ts";
import { removeCalls } from "./remove.ts";

export const deleteSession = verb({
  summary: "Delete a session's calls; rules, reviews and releases stay",
  needs: "decide",
  input: z.object({ id: z.string() }),
  output: z.object({ calls: z.number() }),
  run: (context, { id }) =>
    change(context, async (db, audit) => {
      await db.lock("calls");
      const calls = await db.prisma.call.findMany({ where: { sessionId: id }, select: { id: true } });
      if (calls.length === 0) throw new SanchoError("not_found", `There is no session ${id}.`);
      await removeCalls(
        db,
        calls.map((call) => call.id),
      );
      audit("session.delete", id, { calls: calls.length });
      return { calls: calls.length };
    }),
});
