import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { messageOf, SanchoError } from "../errors.ts";
import { Tail } from "../tail.ts";
import { isUrl } from "../url.ts";

export interface McpOptions {
  env?: Record<string, string | undefined>;
  headers?: Headers;
  signal?: AbortSignal;
}

/** Connects to a server by its command or its URL, in whichever revision of the protocol it speaks. */
export async function connectMcp(
  target: string[],
  { env = process.env, headers, signal }: McpOptions,
): Promise<Client> {
  const [command = "", ...args] = target;
  const url = isUrl(command) ? URL.parse(command) : undefined;
  if (url === null || (url && args.length > 0))
    throw new SanchoError("usage", "Give one valid URL, and nothing else.");
  const transport = url
    ? new StreamableHTTPClientTransport(url, { requestInit: { headers } })
    : new StdioClientTransport({ command, args, env: env as Record<string, string>, stderr: "pipe" });
  const said = new Tail(500);
  if (transport instanceof StdioClientTransport) transport.stderr?.on("data", (chunk) => said.add(chunk));
  const client = new Client(
    { name: "sancho", version: "1" },
    { versionNegotiation: { mode: "auto", probe: { timeoutMs: url ? undefined : 10_000 } } },
  );
  try {
    await client.connect(transport, { signal });
    return client;
  } catch (cause) {
    await transport.close();
    const why = [messageOf(cause).slice(0, 300), said.text().trim()].filter(Boolean).join("; ");
    throw new SanchoError(
      "unavailable",
      `${url?.origin ?? command} did not answer as an MCP server (${why}).`,
      { cause },
    );
  }
}
