import { z } from "zod";
import { SanchoError } from "../../errors.ts";
import { verb } from "../verb.ts";
import { removeSessions } from "./remove.ts";

export const deleteSession = verb({
  summary: "Delete a session's calls; rules, reviews and releases stay",
  needs: "decide",
  input: z.object({ id: z.string() }),
  output: z.object({ calls: z.number() }),
  async change({ db, audit }, { id }) {
    await db.lock("calls");
    const calls = await removeSessions(db, [id]);
    if (calls === 0) throw new SanchoError("not_found", `There is no session ${id}.`);
    audit("session.delete", id, { calls });
    return { calls };
  },
});
