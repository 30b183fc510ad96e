import { type ContractChange, diffContracts } from "../contracts/merge.ts";
import type { CommandContract, Contract } from "../runtime/contract.ts";
import { loadContracts } from "../services/tools/contracts.ts";
import { type Holdings, holdingsOf } from "../services/tools/delete.ts";
import { param, type SearchParams } from "./filter.ts";
import { pageOf } from "./list.ts";
import { query } from "./query.ts";

export interface ToolDetail {
  id: string;
  name: string;
  form: "argv" | "json";
  contractVersion: number;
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

export interface CommandPage {
  form: Contract["form"];
  commands: CommandContract[];
  page: number;
  size: number;
  total: number;
}

const COMMANDS_PER_PAGE = 50;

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
    const page = Math.max(1, Math.min(pageOf(params), Math.ceil(found.length / COMMANDS_PER_PAGE)));
    const commands = found.slice((page - 1) * COMMANDS_PER_PAGE, page * COMMANDS_PER_PAGE);
    return { form: contract.form, commands, page, size: COMMANDS_PER_PAGE, total: found.length };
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
