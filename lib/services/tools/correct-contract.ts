import { z } from "zod";
import { contractSchema } from "../../runtime/schema.ts";
import { verb } from "../verb.ts";
import { giveContract, requireTool } from "./give-contract.ts";
import { refuseStaleContract, seenVersionSchema } from "./stale.ts";

export const correctContract = verb({
  summary:
    "Replace what people gave of a tool's contract; logs still fill in the commands that it leaves out",
  needs: "decide",
  input: z.object({ id: z.string(), contract: contractSchema, seen: seenVersionSchema }),
  output: z.object({ version: z.number() }),
  async change({ db, audit, actor }, { id, contract, seen }) {
    const tool = await requireTool(db, id);
    await refuseStaleContract(db, tool, seen);
    const version = await giveContract(db, actor, tool, contract, "a correction");
    audit("contract.correct", id, { version });
    return { version };
  },
});
