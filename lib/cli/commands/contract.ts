import { basename } from "node:path";
import { isUrl } from "../../adapters/delivery/source.ts";
import { type Probed, probeTool } from "../../contracts/probe-tool.ts";
import { allPages } from "../../services/page.ts";
import { withBackend } from "../backend.ts";
import { headersOf, usageError } from "../enforce/command.ts";
import { count, note, printResult, readText } from "../output.ts";

async function add(tool: string, files: { name: string; text: string }[], json?: boolean): Promise<void> {
  const { added, waiting } = await withBackend(async ({ api, settle }) => {
    const added = await api("POST /contracts", { tool, files });
    await settle();
    const proposed = await allPages((page) =>
      api("GET /rules", { ...page, tool: added.tool, status: "proposed" }),
    );
    return { added, waiting: proposed.filter(({ recommended }) => recommended).length };
  });
  await printResult(
    json,
    added,
    () =>
      `Read ${count(added.commands, "command")}; the contract of ${added.tool} is at version ${added.version}.`,
  );
  if (waiting > 0 && !json)
    note(
      `Sancho recommends ${count(waiting, "rule")} for it: see \`sancho rules list\`, then \`sancho rules approve --recommended\`.`,
    );
}

export function addContractCommand(
  tool: string,
  paths: string[],
  { json }: { json?: boolean },
): Promise<void> {
  return add(
    tool,
    paths.map((path) => ({ name: basename(path), text: readText(path) })),
    json,
  );
}

export interface ProbeFlags {
  mcp?: boolean;
  tool?: string;
  header?: string[];
}

/** The tool's contract, also as the `files` that the catalog takes. */
export async function probed(
  target: string[],
  { mcp, tool: name, header = [] }: ProbeFlags,
): Promise<Probed & { files: { name: string; text: string }[] }> {
  if (header.length > 0 && !isUrl(target[0] ?? "")) throw usageError("--header is for a server at a URL.");
  const { tool, contract } = await probeTool(target, { mcp, tool: name, headers: headersOf(header) });
  const source = `${tool} ${contract.form === "argv" ? "--help" : "tools/list"}`;
  return { tool, contract, files: [{ name: source, text: JSON.stringify(contract) }] };
}

export async function probeContractCommand(
  target: string[],
  options: ProbeFlags & { json?: boolean },
): Promise<void> {
  const { tool, files } = await probed(target, options);
  await add(tool, files, options.json);
}
