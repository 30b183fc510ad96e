import { type ProxyOptions, runProxy } from "../../adapters/mcp/proxy.ts";
import { stdioUpstream } from "../../adapters/mcp/upstream.ts";
import { endLike } from "../../adapters/wrapper/signals.ts";
import { isUrl } from "../../url.ts";
import {
  BUNDLE_HELP,
  command,
  destinationOf,
  headersOf,
  optionalSourceOf,
  programOf,
  RECORD_HELP,
  RECORD_OPTIONS,
  usageError,
} from "./command.ts";

const HELP = `Usage: sancho mcp [--bundle B] --tool SERVER -- COMMAND [ARG...]
       sancho mcp [--bundle B] --tool SERVER -- URL

Serves MCP on stdin and stdout, in front of a stdio or a Streamable HTTP server.
With no bundle it only records the calls.

${BUNDLE_HELP}
${RECORD_HELP}
  --tool SERVER   the name that the bundle knows the server by
  --widen         also advertise what the rules accept, for clients that validate first
  --header H      send "Name: value" to the URL; \${NAME} in it is read from the environment`;

const OPTIONS = {
  ...RECORD_OPTIONS,
  tool: { type: "string" },
  widen: { type: "boolean" },
  header: { type: "string", multiple: true },
} as const;

function connector(target: string[], headerLines: string[]): ProxyOptions["connect"] {
  const [first = ""] = target;
  if (!isUrl(first)) {
    if (headerLines.length > 0) throw usageError("--header is for a server at a URL.");
    return (receive) => stdioUpstream(target, receive);
  }
  if (target.length > 1 || !URL.canParse(first))
    throw usageError("Give one valid URL after --, and nothing else.");
  const url = new URL(first);
  if (url.username) throw usageError("Give the server's credentials with --header, not in its URL.");
  const headers = headersOf(headerLines);
  return async (receive) =>
    (await import("../../adapters/mcp/http-upstream.ts")).httpUpstream(url, headers, receive);
}

export const main = command(HELP, OPTIONS, async (line) => {
  const { tool, widen = false, header = [] } = line.values;
  const source = optionalSourceOf(line.values);
  const destination = destinationOf(line.values);
  if (!tool) throw usageError("Name the server with --tool.");
  return endLike(
    await runProxy({ source, destination, server: tool, widen, connect: connector(programOf(line), header) }),
  );
});
