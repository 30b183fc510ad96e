import { z } from "zod";
import { mergeContracts } from "../../contracts/merge.ts";
import { readContract } from "../../contracts/read.ts";
import { SanchoError } from "../../errors.ts";
import type { Contract } from "../../runtime/contract.ts";
import { change } from "../change.ts";
import { verb } from "../verb.ts";
import { loadDirectory } from "./directory.ts";
import { giveContract } from "./give-contract.ts";
import { refuseStaleContract, seenVersionSchema } from "./stale.ts";

const FORMS: Record<Contract["form"], string> = {
  argv: "a command line",
  json: "JSON input",
  http: "an HTTP API",
  graphql: "a GraphQL API",
};

export const addContract = verb({
  summary: "Add to a tool's contract from help texts, tool lists, schemas or a drafted contract",
  needs: "decide",
  input: z.object({
    tool: z.string().trim().min(1),
    files: z.array(z.object({ name: z.string(), text: z.string() })).min(1),
    complete: z
      .boolean()
      .default(false)
      .describe("Help that was written by hand lists every command, flag and argument"),
    replace: z.boolean().default(false).describe("Allows it to take the place of a contract of another form"),
    seen: seenVersionSchema,
  }),
  output: z.object({
    id: z.string(),
    tool: z.string(),
    version: z.number(),
    commands: z.number(),
    partial: z.boolean().describe("It is a command line's, and no command of it is known to be complete"),
  }),
  run(context, { tool: name, files, complete, replace, seen }) {
    const contract = readContract(name, files, complete);
    return change(context, async (db, audit) => {
      const tool = (await loadDirectory(db))(name);
      const stored = await db.prisma.tool.findUnique({ where: { id: tool.id } });
      const before = stored?.given as Contract | null;
      await refuseStaleContract(db, tool, seen);
      if (before && before.form !== contract.form && !replace) {
        throw new SanchoError(
          "conflict",
          `The contract of ${tool.name} is for ${FORMS[before.form]}, and this one, for ${FORMS[contract.form]}, would replace it whole. Version ${stored?.contractVersion} could then still be restored.`,
        );
      }
      const given = before?.form === contract.form ? mergeContracts(before, contract) : contract;
      const source = files.length === 1 ? (files[0]?.name ?? "") : `${files.length} files`;
      const version = await giveContract(db, context.actor, tool, given, source);
      audit("contract.add", tool.id, { version });
      const partial = given.form === "argv" && !given.commands.some((command) => command.complete);
      return { id: tool.id, tool: tool.name, version, commands: contract.commands.length, partial };
    });
  },
});
