import { textUpTo } from "../../text.ts";
import { parseExact, stringifyLike } from "../numbers.ts";
import type { Result } from "../ruling.ts";
import type { GuardContext } from "./context.ts";
import {
  failureText,
  headerText,
  isJsonType,
  MAX_BODY_BYTES,
  MAX_ERROR_BYTES,
  NOTE_HEADER,
  ruleRequest,
  searchOf,
  TOO_LARGE,
} from "./http-call.ts";

interface Answer {
  response: Response;
  result: Result;
}

async function answerOf(response: Response): Promise<Answer> {
  if (response.status < 400) return { response, result: { status: "ok" } };
  const text = (await textUpTo(response.clone(), MAX_ERROR_BYTES)) ?? "";
  const output = failureText(response.status, response.headers.get("retry-after"), text);
  return { response, result: { status: "failed", output } };
}

export function guardHandler<R extends Request, Rest extends unknown[]>(
  context: GuardContext,
  tool: string,
  handler: (request: R, ...rest: Rest) => Response | Promise<Response>,
  base: string,
): (request: R, ...rest: Rest) => Promise<Response> {
  return async (request, ...rest) => {
    const url = new URL(request.url);
    if (!`${url.pathname}/`.startsWith(`${base}/`)) return handler(request, ...rest);
    const isJson = isJsonType(request.headers.get("content-type"));
    const text = isJson && request.body ? await textUpTo(request.clone(), MAX_BODY_BYTES) : "";
    // Sending more must not be a way past a rejection.
    if (text === null) return Response.json({ error: TOO_LARGE }, { status: 413 });
    const body = parseExact(text);
    const ruled = ruleRequest(context, tool, {
      method: request.method,
      path: url.pathname.slice(base.length) || "/",
      query: url.searchParams,
      body,
      text,
    });
    if (!ruled) return handler(request, ...rest);
    const { ruling, rewritten } = ruled;
    if (ruling.decision.outcome === "reject") {
      ruling.close();
      return Response.json({ error: ruling.note }, { status: 400 });
    }

    const repeatable = ruling.mayFollowUp().retry && (!request.body || body !== undefined);
    const build = (): R => {
      if (!rewritten && !(repeatable && request.body)) return request;
      const headers = new Headers(request.headers);
      const method = rewritten?.method ?? request.method;
      const json = body === undefined ? null : rewritten ? stringifyLike(text, rewritten.body) : text;
      if (json !== null) headers.set("content-length", String(Buffer.byteLength(json)));
      const to = rewritten
        ? url.origin + base + rewritten.path + searchOf(rewritten.query, url.search.slice(1))
        : url.href;
      // Next.js hands its handlers a subclass, and they use what it adds.
      const Kind = Object.getPrototypeOf(request).constructor as new (url: string, init: object) => R;
      const content = ["GET", "HEAD"].includes(method) ? null : (json ?? (text || request.body));
      return new Kind(to, { method, headers, body: content, signal: request.signal, duplex: "half" });
    };
    const { last, result } = await ruling.run({
      attempt: async () => answerOf(await handler(build(), ...rest)),
      resultOf: (answer) => answer.result,
      canRepeat: () => repeatable && !request.signal.aborted,
    });
    const remark = [ruling.note, ruling.close(result)].filter(Boolean).join(" ");
    if (!remark || last.response.status < 200) return last.response;
    // The headers of a fetched or redirecting response cannot be changed.
    const response = new Response(last.response.body, last.response);
    response.headers.set(NOTE_HEADER, headerText(remark));
    return response;
  };
}
