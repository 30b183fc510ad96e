import { z } from "zod";
import type { Contract } from "../../runtime/contract.ts";
import { change } from "../change.ts";
import { verb } from "../verb.ts";
import { loadContracts } from "./contracts.ts";
import { giveContract, requireTool } from "./give-contract.ts";

export const markCommand = verb({
  summary: "Mark a command harmless, destructive or safe to repeat; null takes a mark away",
  needs: "decide",
  input: z.object({
    id: z.string(),
    command: z.string(),
    effect: z.enum(["harmless", "destructive"]).nullish(),
    safeToRepeat: z.boolean().optional(),
  }),
  output: z.object({ version: z.number() }),
  run: (context, { id, command, ...marks }) =>
    change(context, async (db, audit) => {
      const tool = await requireTool(db, id);
      const { form } =
        (await loadContracts(db)).get(tool.name) ??
        (await db.prisma.tool.findUniqueOrThrow({ where: { id } }));
      const given = tool.given ?? { form: form as Contract["form"], commands: [] };
      const { effect, ...marked } = {
        path: command,
        ...given.commands.find(({ path }) => path === command),
        ...marks,
      };
      const commands = [
        ...given.commands.filter(({ path }) => path !== command),
        { ...marked, ...(effect && { effect }) },
      ];
      const version = await giveContract(
        db,
        context.actor,
        tool,
        { ...given, commands },
        `marks on ${command || tool.name}`,
      );
      audit("contract.mark", id, { command, ...marks });
      return { version };
    }),
});
