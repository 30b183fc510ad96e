import { basename } from "node:path";
import { probeContract } from "../../contracts/probe.ts";
import { allPages } from "../../services/page.ts";
import { withBackend } from "../backend.ts";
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

export async function probeContractCommand(program: string[], { json }: { json?: boolean }): Promise<void> {
  const { tool, contract } = await probeContract(program);
  await add(tool, [{ name: `${tool} --help`, text: JSON.stringify(contract) }], json);
}
