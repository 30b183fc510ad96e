import type { Json } from "../../calls/json.ts";
import type { GuardContext } from "./context.ts";
import { headerText, NOTE_HEADER, ruleRequest, searchOf } from "./http-call.ts";
import type { Middleware } from "./types.ts";

export function guardExpress(context: GuardContext, tool: string): Middleware {
  return (request, response, next) => {
    const [, path = "/", search] = /^([^?]*)\??(.*)$/s.exec(request.url ?? "") ?? [];
    const body = Buffer.isBuffer(request.body) ? undefined : (request.body as Json | undefined);
    // Express 4 gives a request without a body an empty object.
    const hasBody = Number(request.headers["content-length"]) > 0 || "transfer-encoding" in request.headers;
    const parts = {
      method: request.method ?? "GET",
      path,
      query: new URLSearchParams(search),
      // A copy, since the handler may change the body before the call is recorded.
      body: hasBody ? structuredClone(body) : undefined,
    };
    const ruled = ruleRequest(context, tool, parts);
    if (!ruled) return next();
    const { ruling, rewritten } = ruled;
    if (ruling.decision.outcome === "reject") {
      ruling.close();
      response.statusCode = 400;
      response.setHeader("content-type", "application/json; charset=utf-8");
      return void response.end(JSON.stringify({ error: ruling.note }));
    }
    if (rewritten) {
      request.method = rewritten.method;
      request.url = rewritten.path + searchOf(rewritten.query, search ?? "");
      if (rewritten.body !== undefined) request.body = structuredClone(rewritten.body);
      // Express 5 parses the query from the URL on each use; Express 4 has done so already.
      const parse = request.app?.get("query parser fn");
      if (Object.hasOwn(request, "query") && typeof parse === "function")
        Reflect.set(request, "query", parse(String(rewritten.query)));
    }
    if (ruling.note) response.setHeader(NOTE_HEADER, headerText(ruling.note));

    const end = response.end;
    response.end = (...args: unknown[]) => {
      response.end = end;
      const [chunk] = args;
      const { statusCode } = response;
      const text = statusCode >= 400 && (typeof chunk === "string" || Buffer.isBuffer(chunk)) ? chunk : "";
      const remark = ruling.close(
        statusCode < 400 ? { status: "ok" } : { status: "failed", output: `HTTP ${statusCode}\n${text}` },
      );
      if (remark && !response.headersSent)
        response.setHeader(NOTE_HEADER, headerText(`${ruling.note ?? ""} ${remark}`.trim()));
      return end.apply(response, args);
    };
    next();
  };
}
