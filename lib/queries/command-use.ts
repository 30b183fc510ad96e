import { type CommandUse, commandUse } from "../redesign/use.ts";
import { loadObserved } from "../services/redesign/observed.ts";
import type { ToolRef } from "../services/tools/directory.ts";
import type { SearchParams } from "./filter.ts";
import type { Paging } from "./list.ts";
import { pageOf, slicePage } from "./list.ts";
import { query } from "./query.ts";

export interface UsePage extends Paging {
  commands: CommandUse[];
}

/** Use and first-try success of a tool's commands and their parameters. */
export const commandUsePage = query(async (db, tool: ToolRef, params: SearchParams): Promise<UsePage> => {
  const [commands, paging] = slicePage(commandUse(await loadObserved(db, tool)), pageOf(params));
  return { commands, ...paging };
});
