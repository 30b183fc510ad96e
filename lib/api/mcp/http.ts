import type { Context } from "../../services/context.ts";
import { readBody } from "../body.ts";
import { apiIn } from "../local.ts";

const MAX_BYTES = 1024 * 1024;

/** One exchange of Streamable HTTP. No session is kept, so any of several servers can answer the next. */
export async function answerMcp(request: Request, context: Context): Promise<Response> {
  const [{ createMcpHandler }, { catalogServer }] = await Promise.all([
    import("@modelcontextprotocol/server"),
    import("./server.ts"),
  ]);
  const body = request.method === "POST" ? new Uint8Array(await readBody(request, MAX_BYTES)) : null;
  const handler = createMcpHandler(() => catalogServer((work) => work(apiIn(context))));
  return handler.fetch(new Request(request.url, { method: request.method, headers: request.headers, body }));
}
