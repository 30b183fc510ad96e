import { basename } from "node:path";
import { type Probed, probeTool } from "../../contracts/probe-tool.ts";
import { isSanchoError, SanchoError } from "../../errors.ts";
import { plural } from "../../plural.ts";
import { allPages } from "../../services/page.ts";
import { isUrl } from "../../url.ts";
import { withBackend } from "../backend.ts";
import { confirm } from "../confirm.ts";
import { headersOf, usageError } from "../enforce/command.ts";
import { type Result, readText } from "../output.ts";

interface AddFlags {
  json?: boolean;
  replace?: boolean;
  complete?: boolean;
}

type Files = { name: string; text: string }[];

/** Asks between two tries, so that no question holds the database. */
async function add(tool: string, files: Files, flags: AddFlags): Promise<Result> {
  try {
    return await store(tool, files, flags);
  } catch (error) {
    if (flags.replace || !isSanchoError(error) || error.code !== "conflict") throw error;
    const agreed = flags.json ? null : await confirm(`${error.message} Replace it?`);
    if (agreed) return store(tool, files, { ...flags, replace: true });
    const message =
      agreed === null ? `${error.message} To replace it, add --replace.` : "The contract is as it was.";
    throw new SanchoError("conflict", message);
  }
}

async function store(tool: string, files: Files, { replace, complete }: AddFlags): Promise<Result> {
  const { added, waiting } = await withBackend(async ({ api, settle }) => {
    const added = await api("POST /contracts", { tool, files, replace, complete });
    await settle();
    const proposed = await allPages((page) =>
      api("GET /rules", { ...page, tool: added.tool, status: "proposed" }),
    );
    return { added, waiting: proposed.filter(({ recommended }) => recommended).length };
  });
  const advice: string[] = [];
  if (added.partial && !complete)
    advice.push(
      "The contract may leave out commands or flags, so Sancho forgives nothing and recommends few rules. If it is from hand-written help that lists them all, run this again with --complete.",
    );
  if (waiting > 0)
    advice.push(
      `Sancho recommends ${plural(waiting, "rule")} for it: see \`sancho rules list\`, then \`sancho rules approve --recommended\`.`,
    );
  const text = `Read ${plural(added.commands, "command")}; the contract of ${added.tool} is at version ${added.version}.`;
  return { value: added, text, advice };
}

export function addContractCommand(tool: string, paths: string[], flags: AddFlags): Promise<Result> {
  return add(
    tool,
    paths.map((path) => ({ name: basename(path), text: readText(path) })),
    flags,
  );
}

export interface ProbeFlags {
  mcp?: boolean;
  complete?: boolean;
  tool?: string;
  header?: string[];
}

/** The tool's contract, also as the `files` that the catalog takes. */
export async function probed(
  target: string[],
  { mcp, complete, tool: name, header = [] }: ProbeFlags,
): Promise<Probed & { files: Files }> {
  if (header.length > 0 && !isUrl(target[0] ?? "")) throw usageError("--header is for a server at a URL.");
  const { tool, contract } = await probeTool(target, {
    mcp,
    complete,
    tool: name,
    headers: headersOf(header),
  });
  const source = `${tool} ${contract.form === "argv" ? "--help" : "tools/list"}`;
  return { tool, contract, files: [{ name: source, text: JSON.stringify(contract) }] };
}

export async function probeContractCommand(
  target: string[],
  options: ProbeFlags & AddFlags,
): Promise<Result> {
  const { tool, files } = await probed(target, options);
  return add(tool, files, options);
}

export async function restoreContractCommand(tool: string, version: string): Promise<Result> {
  if (!/^[1-9]\d{0,8}$/.test(version))
    throw usageError("VERSION is the number of one of the contract's versions.");
  const restored = await withBackend(async ({ api, settle }) => {
    const result = await api("POST /contracts/restore", { tool, version: Number(version) });
    await settle();
    return result;
  });
  return {
    value: restored,
    text: `The contract of ${tool} is at version ${restored.version}, as it was at ${version}.`,
  };
}
