import { basename } from "node:path";
import { probeContract } from "../../contracts/probe.ts";
import { withBackend } from "../backend.ts";
import { count, printResult, readText } from "../output.ts";

async function add(tool: string, files: { name: string; text: string }[], json?: boolean): Promise<void> {
  const added = await withBackend(async ({ api, settle }) => {
    const result = await api("POST /contracts", { tool, files });
    await settle();
    return result;
  });
  await printResult(
    json,
    added,
    () =>
      `Read ${count(added.commands, "command")}; the contract of ${added.tool} is at version ${added.version}.`,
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
