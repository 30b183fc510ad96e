import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { startHttpProxy } from "../../adapters/http/proxy.ts";
import { proxyContext } from "../../adapters/proxy-context.ts";
import { say } from "../../adapters/stderr.ts";
import { SanchoError } from "../../errors.ts";
import { isUrl } from "../../url.ts";
import {
  BUNDLE_HELP,
  command,
  destinationOf,
  optionalSourceOf,
  print,
  RECORD_HELP,
  RECORD_OPTIONS,
  usageError,
} from "./command.ts";

const HELP = `Usage: sancho proxy [--bundle B] --tool T --port N -- URL

Serves HTTP in front of the REST or GraphQL server at URL, until it is stopped.
With no bundle it only records the calls.

${BUNDLE_HELP}
${RECORD_HELP}
  --tool T        the name that the bundle knows the server by
  --port N        the port; 0 takes any free one
  --host H        the address to listen on (default: 127.0.0.1)
  --json          print {url} once it listens`;

const OPTIONS = {
  ...RECORD_OPTIONS,
  tool: { type: "string" },
  port: { type: "string" },
  host: { type: "string" },
} as const;

/** How long the requests that are open may take once it is told to stop. */
const GRACE_MS = 3000;

function targetOf([url = "", ...surplus]: string[]): URL {
  if (surplus.length > 0 || !isUrl(url) || !URL.canParse(url))
    throw usageError("Give one http or https URL after --, and nothing else.");
  const target = new URL(url);
  if (target.username || target.password || target.search)
    throw usageError("Give the URL without credentials or a query; clients send their own.");
  return target;
}

export const main = command(HELP, OPTIONS, async ({ values, words, program }) => {
  const { tool, port = "", host = "127.0.0.1" } = values;
  if (!tool) throw usageError("Name the server with --tool.");
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535)
    throw usageError("Give --port a number from 0 to 65535.");
  // To Node an empty address means all of them.
  if (!host) throw usageError("--host is empty.");
  const target = targetOf([...words, ...program]);
  if (
    Number(target.port) === Number(port) &&
    Number(port) > 0 &&
    [host, "localhost"].includes(target.hostname)
  )
    throw usageError("The URL is the proxy's own address; give the proxy another port than the server's.");
  const context = await proxyContext(optionalSourceOf(values), tool, destinationOf(values));
  const server = await startHttpProxy({ context, tool, target, host, port: Number(port) }).catch(
    (error: NodeJS.ErrnoException) => {
      throw error.code === "EADDRINUSE"
        ? new SanchoError("conflict", `Port ${port} is in use; choose another with --port.`)
        : error;
    },
  );
  const url = `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  print(values.json ? JSON.stringify({ url }) : url);
  say(`Passing its requests to ${target.href}`);

  await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
  await new Promise((resolve) => {
    server.close(resolve);
    setTimeout(resolve, GRACE_MS);
  });
  // Pending decisions are spooled on exit.
  process.exit(0);
});
