import { z } from "zod";
import { SanchoError } from "../../errors.ts";
import type { CommandContract, Contract } from "../../runtime/contract.ts";
import { contractShape } from "../../runtime/schema/contract.ts";
import { parseInput, verb } from "../verb.ts";
import { loadContracts } from "./contracts.ts";
import { contractsOf, giveContract, requireTool } from "./give-contract.ts";
import { describeChanges, refuseStaleContract, seenVersionSchema } from "./stale.ts";

function checkNames({ params = [] }: CommandContract): void {
  const names = params.map((param) => `${param.in ?? ""} ${param.name}`);
  const twice = params.find((_, index) => names.indexOf(names[index] ?? "") < index);
  if (twice) throw new SanchoError("invalid", `The parameter ${twice.name} is listed twice.`);
}

/** What people gave, with one command replaced or, given null, removed. */
function edited(given: Contract, current: Contract, path: string, command: CommandContract | null): Contract {
  // The others are named as well, or a list of subcommands marked complete would lose those that logs revealed.
  const named = current.commands.map((each): [string, CommandContract] => [each.path, { path: each.path }]);
  const commands = new Map([
    ...named,
    ...given.commands.map((each): [string, CommandContract] => [each.path, each]),
  ]);
  if (command) commands.set(path, command);
  else commands.delete(path);
  return { ...given, commands: [...commands.values()] };
}

export const editCommand = verb({
  summary: "Write or correct one command of a tool's contract; a null command removes it",
  needs: "decide",
  input: z.object({
    id: z.string(),
    path: z.string().max(500),
    command: z.record(z.string(), z.unknown()).nullable(),
    replace: z.boolean().default(true).describe("If false, a command of that path must not exist yet"),
    seen: seenVersionSchema,
  }),
  output: z.object({ version: z.number() }),
  async change({ db, audit, actor }, { id, path, command: written, replace, seen }) {
    const tool = await requireTool(db, id);
    const { current, given } = await contractsOf(db, tool);
    const draft = { form: current.form, commands: written ? [{ ...written, path }] : [] };
    const [command = null] = parseInput(z.object({ contract: contractShape() }), { contract: draft }).contract
      .commands;
    if (command) checkNames(command);
    if (command && !replace && current.commands.some((each) => each.path === path)) {
      const changes = describeChanges(current, { ...current, commands: [command] }, path);
      const effect = changes
        ? `Replacing it would change: ${changes}.`
        : "Yours differs in descriptions at most.";
      throw new SanchoError(
        "conflict",
        `The contract has the command ${path || tool.name} already. ${effect}`,
      );
    }
    await refuseStaleContract(db, tool, seen, path);
    const next = edited(given, current, path, command);
    const source = `${command ? "Wrote" : "Removed"} ${path || tool.name} by hand`;
    const version = await giveContract(db, actor, tool, next, source);
    if (!command && (await loadContracts(db)).get(tool.name)?.commands.some((each) => each.path === path)) {
      throw new SanchoError(
        "conflict",
        "Logs show that command. To remove it, first mark the command above it as listing every command beneath it.",
      );
    }
    audit("contract.edit", id, { path, version });
    return { version };
  },
});
