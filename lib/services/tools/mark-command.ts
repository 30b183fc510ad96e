import { z } from "zod";
import { lastActor, staleError, wasAndIs } from "../stale.ts";
import { verb } from "../verb.ts";
import { contractsOf, giveContract, requireTool } from "./give-contract.ts";

const marksSchema = z.object({
  effect: z.enum(["harmless", "destructive"]).nullish(),
  safeToRepeat: z.boolean().optional(),
});

const inWords = ({ effect, safeToRepeat }: z.output<typeof marksSchema> = {}): string =>
  [effect, safeToRepeat && "safe to repeat"].filter(Boolean).join(" and ") || "unmarked";

export const markCommand = verb({
  summary: "Mark a command harmless, destructive or safe to repeat; null takes a mark away",
  needs: "decide",
  input: z.object({
    id: z.string(),
    command: z.string(),
    ...marksSchema.shape,
    seen: marksSchema.optional().describe("The command's marks as you saw them"),
  }),
  output: z.object({ version: z.number() }),
  async change({ db, audit, actor }, { id, command, seen, ...marks }) {
    const tool = await requireTool(db, id);
    const { current, given } = await contractsOf(db, tool);
    const now = inWords(current.commands.find(({ path }) => path === command));
    if (seen && inWords(seen) !== now)
      throw staleError(
        await lastActor(db, id),
        `the command ${command || tool.name}`,
        wasAndIs(inWords(seen), now),
      );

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
      actor,
      tool,
      { ...given, commands },
      `marks on ${command || tool.name}`,
    );
    audit("contract.mark", id, { command, ...marks });
    return { version };
  },
});
