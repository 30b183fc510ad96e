import type { Json } from "../calls/json.ts";
import { isSanchoError, messageOf, SanchoError } from "../errors.ts";
import type { Contract } from "../runtime/contract.ts";
import { isUrl } from "../url.ts";
import { readFunctions } from "./functions.ts";
import { connectMcp } from "./mcp-client.ts";
import { probeContract } from "./probe.ts";

export interface Probed {
  tool: string;
  contract: Contract;
}

interface ProbeToolOptions {
  tool?: string;
  mcp?: boolean;
  complete?: boolean;
  headers?: Headers;
}

/** Lists a server's tools, and calls none. By default the tool gets the name that the server gives itself. */
async function probeServer(
  target: string[],
  { tool, headers }: ProbeToolOptions,
  timeoutMs: number,
): Promise<Probed> {
  const signal = AbortSignal.timeout(timeoutMs);
  const client = await connectMcp(target, { headers, signal });
  try {
    const { tools } = await client.listTools(undefined, { signal }).catch((cause: unknown) => {
      throw new SanchoError("unavailable", `The server did not list its tools (${messageOf(cause)}).`, {
        cause,
      });
    });
    const contract = readFunctions([{ tools } as Json]);
    if (!contract) throw new SanchoError("invalid", "The server lists no tools.");
    const name =
      tool ??
      client
        .getServerVersion()
        ?.name.replace(/^.*\//, "")
        .match(/\w[\w.+-]*/g)
        ?.join("-");
    if (!name) throw new SanchoError("usage", "The server does not name itself; name it with --tool.");
    return { tool: name, contract };
  } finally {
    await client.close();
  }
}

/** The contract of a program or of an MCP server. Without `mcp`, a command is only ever run with `--help`. */
export async function probeTool(target: string[], options: ProbeToolOptions): Promise<Probed> {
  if (options.mcp || isUrl(target[0] ?? "")) return probeServer(target, options, 60_000);
  try {
    return await probeContract(target, options);
  } catch (error) {
    if (!isSanchoError(error) || error.code !== "invalid") throw error;
    // Most servers ignore the flag, and serve.
    return probeServer([...target, "--help"], options, 15_000).catch(() => {
      throw new SanchoError("invalid", `${error.message} If it is an MCP server, add --mcp.`);
    });
  }
}
