import { once } from "node:events";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { catalogServer, type WithApi } from "../../api/mcp/server.ts";
import { withBackend } from "../backend.ts";

/** The catalog on stdio. It opens the database for each call in turn, so that other commands can run meanwhile. */
export async function serveMcp(): Promise<void> {
  let last: Promise<unknown> = Promise.resolve();
  const withApi: WithApi = (work) => {
    const result = last.then(() => withBackend(({ api }) => work(api)));
    last = result.catch(() => {});
    return result;
  };
  serveStdio(() => catalogServer(withApi));
  await once(process.stdin, "close");
  await last;
}
