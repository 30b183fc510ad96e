import { type CommandUse, commandUse } from "../redesign/use.ts";
import { loadObserved } from "../services/redesign/observed.ts";
import type { ToolRef } from "../services/tools/directory.ts";
import type { SearchParams } from "./filter.ts";
import { pageOf } from "./list.ts";
import { query } from "./query.ts";

const PER_PAGE = 50;

export interface UsePage {
  commands: CommandUse[];
  page: number;
  size: number;
  total: number;
}

/** Use and first-try success of a tool's commands and their parameters. */
export const commandUsePage = query(async (db, tool: ToolRef, params: SearchParams): Promise<UsePage> => {
  const all = commandUse(await loadObserved(db, tool));
  const page = Math.max(1, Math.min(pageOf(params), Math.ceil(all.length / PER_PAGE)));
  return {
    commands: all.slice((page - 1) * PER_PAGE, page * PER_PAGE),
    page,
    size: PER_PAGE,
    total: all.length,
  };
});
