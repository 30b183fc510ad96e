import { type ContractChange, diffContracts } from "../contracts/merge.ts";
import type { Tool } from "../generated/prisma/client.ts";
import type { CommandContract, Contract } from "../runtime/contract.ts";
import { loadContracts } from "../services/tools/contracts.ts";
import { type Holdings, holdingsOf } from "../services/tools/delete.ts";
import { param, type SearchParams } from "./filter.ts";
import type { Paging } from "./list.ts";
import { pageOf, slicePage } from "./list.ts";
import { query } from "./query.ts";

export interface ToolDetail extends Pick<Tool, "id" | "name" | "contractVersion"> {
  form: "argv" | "json";

  names: { name: string; project: string }[];
  holdings: Holdings;
}

export const toolDetail = query(async (db, id: string): Promise<ToolDetail | null> => {
  const names = { omit: { toolId: true }, orderBy: [{ name: "asc" as const }, { project: "asc" as const }] };
  const select = { id: true, name: true, form: true, contractVersion: true, names };
  const tool = await db.prisma.tool.findUnique({ where: { id }, select });
  return (
    tool && { ...tool, form: tool.form === "json" ? "json" : "argv", holdings: await holdingsOf(db, id) }
  );
});

export interface CommandPage extends Paging {
  form: Contract["form"];
  commands: CommandContract[];
}

/** A page of the current contract's commands, since a whole one can be megabytes. `?q=` also finds parameters. */
export const contractCommands = query(
  async (db, tool: string, params: SearchParams): Promise<CommandPage | null> => {
    const contract = (await loadContracts(db)).get(tool);
    if (!contract) return null;
    const words = (param(params, "q") ?? "").toLowerCase().split(/\s+/);
    const found = contract.commands.filter(({ path, params: own = [] }) => {
      const text = [path, ...own.map(({ name }) => name)].join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    });
    const [commands, paging] = slicePage(found, pageOf(params));
    return { form: contract.form, commands, ...paging };
  },
);

export interface ContractHistory {
  versions: { version: number; source: string; author: string; createdAt: Date }[];
  /** The version that `?version=` names, else the latest. */
  shown: number;
  changes: ContractChange[];
}

export const contractHistory = query(
  async (db, toolId: string, params: SearchParams): Promise<ContractHistory> => {
    const versions = await db.prisma.contract.findMany({
      where: { toolId },
      omit: { content: true, given: true, toolId: true },
      orderBy: { version: "desc" },
    });
    const shown =
      (versions.find(({ version }) => String(version) === param(params, "version")) ?? versions[0])
        ?.version ?? 0;
    const stored = await db.prisma.contract.findMany({
      where: { toolId, version: { lte: shown } },
      orderBy: { version: "desc" },
      take: 2,
    });
    const [after, before] = stored.map(({ content }) => content as unknown as Contract);
    const changes = after ? diffContracts(before ?? { ...after, commands: [], types: {} }, after) : [];
    return { versions, shown, changes };
  },
);
