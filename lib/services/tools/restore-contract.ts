import { z } from "zod";
import { canonicalJson } from "../../calls/json.ts";
import { SanchoError } from "../../errors.ts";
import type { Contract } from "../../runtime/contract.ts";
import { verb } from "../verb.ts";
import { layOver } from "./contracts.ts";
import { loadDirectory } from "./directory.ts";
import { giveContract } from "./give-contract.ts";
import { refuseStaleContract, seenVersionSchema } from "./stale.ts";

export const restoreContract = verb({
  summary: "Make an earlier version of a tool's contract the current one, under a new number",
  needs: "decide",
  input: z.object({ tool: z.string().trim().min(1), version: z.int32().min(1), seen: seenVersionSchema }),
  output: z.object({ version: z.number() }),
  async change({ db, audit, actor }, { tool: name, version: from, seen }) {
    const tool = (await loadDirectory(db))(name);
    const earlier = await db.prisma.contract.findUnique({
      where: { toolId_version: { toolId: tool.id, version: from } },
    });
    if (!earlier) throw new SanchoError("not_found", `The contract of ${tool.name} has no version ${from}.`);
    await refuseStaleContract(db, tool, seen);
    const [content, given] = [earlier.content, earlier.given] as [object, object | null] as [
      Contract,
      Contract | null,
    ];
    // Where logs have since said otherwise, only giving all of it brings that version back.
    const enough = canonicalJson(await layOver(db, tool, given)) === canonicalJson(content);
    const version = await giveContract(db, actor, tool, enough ? given : content, `Restored version ${from}`);
    audit("contract.restore", tool.id, { from, version });
    return { version };
  },
});
