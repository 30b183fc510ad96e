import { z } from "zod";
import { contractSchema } from "../../runtime/schema.ts";
import { change } from "../change.ts";
import { verb } from "../verb.ts";
import { giveContract, requireTool } from "./give-contract.ts";
import { refuseStaleContract, seenVersionSchema } from "./stale.ts";

export const correctContract = verb({
  summary:
    "Replace what people gave of a tool's contract; logs still fill in the commands that it leaves out",
  needs: "decide",
  input: z.object({ id: z.string(), contract: contractSchema, seen: seenVersionSchema }),
  output: z.object({ version: z.number() }),
  run: (context, { id, contract, seen }) =>
    change(context, async (db, audit) => {
      const tool = await requireTool(db, id);
      await refuseStaleContract(db, tool, seen);
      const version = await giveContract(db, context.actor, tool, contract, "a correction");
      audit("contract.correct", id, { version });
      return { version };
    }),
});
