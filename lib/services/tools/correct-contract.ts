import { z } from "zod";
import { contractSchema } from "../../runtime/schema.ts";
import { change } from "../change.ts";
import { verb } from "../verb.ts";
import { giveContract, requireTool } from "./give-contract.ts";

export const correctContract = verb({
  summary:
    "Replace what people gave of a tool's contract; logs still fill in the commands that it leaves out",
  needs: "decide",
  input: z.object({ id: z.string(), contract: contractSchema }),
  output: z.object({ version: z.number() }),
  run: (context, { id, contract }) =>
    change(context, async (db, audit) => {
      const version = await giveContract(
        db,
        context.actor,
        await requireTool(db, id),
        contract,
        "a correction",
      );
      audit("contract.correct", id, { version });
      return { version };
    }),
});
