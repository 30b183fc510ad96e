import type { IncomingMessage, ServerResponse } from "node:http";
import { isObject, parseJson } from "../../calls/json.ts";
import { messageOf } from "../../errors.ts";
import { textOf } from "../../text.ts";
import { rulesOfServer } from "../bundle-tools.ts";
import {
  failureText,
  type HttpParts,
  headerText,
  isJsonType,
  MAX_BODY_BYTES,
  MAX_ERROR_BYTES,
  NOTE_HEADER,
  ruleRequest,
  searchOf,
  TOO_LARGE,
} from "../library/http-call.ts";
import { parseExact, stringifyLike } from "../numbers.ts";
import type { ProxyContext } from "../proxy-context.ts";
import type { Result } from "../ruling.ts";
import { exactText, type Head, readHead, unpacked } from "./bodies.ts";
import { type HttpUpstream, passOn } from "./upstream.ts";

export interface Route {
  context: ProxyContext;
  tool: string;
  upstream: HttpUpstream;
  /** The path of the server's URL, with no closing slash. */
  base: string;
  /** What follows it, for the path that a client asks for. */
  below(path: string): string;
}

type Attempt = { result: Result } & ({ answer: IncomingMessage; head: Head | null } | { answer: null });

const NOT_UNPACKED = "The JSON body is not gzip, deflate or Brotli, or unpacks to more than 10 MB.";
const OK: Result = { status: "ok" };
const NO_BODY = Buffer.alloc(0);

/** An answer of the proxy's own. A GraphQL client looks for `errors`. */
export function refuse(response: ServerResponse, status: number, message: string, graphql = false): void {
  response.writeHead(status, { "content-type": "application/json; charset=utf-8" });
  response.end(JSON.stringify({ error: message, ...(graphql && { errors: [{ message }] }) }));
}

function isGraphql({ query, body }: HttpParts): boolean {
  const text = isObject(body) ? body.query : query.get("query");
  return (
    typeof text === "string" && /^\s*(?:[{#]|query\b|mutation\b|fragment\b)/.test(text) && text.includes("{")
  );
}

/** Only the answers that may tell of a failure are read; GraphQL's come with status 200. */
const isTelling = (answer: IncomingMessage, graphql: boolean): boolean =>
  (answer.statusCode ?? 502) >= 400 || (graphql && isJsonType(answer.headers["content-type"]));

async function judged(answer: IncomingMessage): Promise<Attempt> {
  const { statusCode = 502, headers } = answer;
  const streams = /^text\/event-stream/i.test(headers["content-type"] ?? "");
  const head = streams ? null : await readHead(answer, MAX_ERROR_BYTES);
  const text = textOf((head && unpacked(answer, head.bytes, MAX_BODY_BYTES)) ?? NO_BODY);
  if (statusCode >= 400)
    return {
      answer,
      head,
      result: { status: "failed", output: failureText(statusCode, headers["retry-after"], text) },
    };
  const body = text.includes('"errors"') ? parseJson(text) : null;
  const errors = isObject(body) && Array.isArray(body.errors) ? body.errors.filter(isObject) : [];
  const output = errors.map(({ message }) => message).join("\n");
  return { answer, head, result: errors.length > 0 ? { status: "failed", output } : OK };
}

/** Takes one request through the rules to the server, and its answer back. */
export async function exchange(
  { context, tool, upstream, base, below }: Route,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { headers, method = "GET", url = "/" } = request;
  const hasBody = Number(headers["content-length"]) > 0 || "transfer-encoding" in headers;
  const head =
    hasBody && isJsonType(headers["content-type"]) ? await readHead(request, MAX_BODY_BYTES) : null;
  const plain = head?.whole ? unpacked(request, head.bytes, MAX_BODY_BYTES) : null;
  if (head && !head.whole) request.unshift(head.bytes);
  // Sending more must not be a way past a rejection.
  if (
    head &&
    !plain &&
    rulesOfServer(context.bundle(), tool, context.environment)?.some(
      ({ type, observe }) => type === "reject" && !observe,
    )
  ) {
    request.resume();
    return refuse(response, 413, head.whole ? NOT_UNPACKED : TOO_LARGE);
  }

  const text = plain ? exactText(plain) : "";
  const [, asked = "/", search = ""] = /^([^?]*)\??(.*)$/s.exec(url) ?? [];
  const rest = below(asked);
  const path = rest.length > 1 ? rest : asked;
  const parts = {
    method,
    path,
    query: new URLSearchParams(search),
    body: text ? parseExact(text) : undefined,
    text,
  };
  const { ruling, rewritten } = ruleRequest(context, tool, parts);
  const graphql = isGraphql(parts);
  if (ruling.decision.outcome === "reject") {
    ruling.close();
    request.resume();
    return refuse(response, 400, ruling.note ?? "", graphql);
  }

  let body = head?.whole ? head.bytes : null;
  const mended = rewritten?.body !== undefined && stringifyLike(text, rewritten.body);
  if (mended && mended !== stringifyLike(text, parts.body)) {
    body = Buffer.from(mended);
    delete headers["content-encoding"];
  }
  if (body) {
    headers["content-length"] = String(body.length);
    delete headers["transfer-encoding"];
  }
  request.method = rewritten?.method ?? method;
  const route = rewritten && rewritten.path !== path ? rewritten.path : rest;
  request.url = base + route + (rewritten ? searchOf(rewritten.query, search) : url.slice(asked.length));

  let noted: string | undefined;
  const noteHeader = (): string => {
    noted ??= headerText(ruling.note ?? "");
    return noted;
  };
  let repeatable = body !== null || !hasBody;
  const attempt = async (): Promise<Attempt> => {
    try {
      if (response.destroyed) throw new Error("The client has gone");
      const sent = upstream.send(request, response, hasBody ? body : NO_BODY);
      // By then the request has left, so the note is made while the server works.
      if (rewritten) process.nextTick(noteHeader);
      const answer = await sent;
      const made = isTelling(answer, graphql) ? await judged(answer) : { answer, head: null, result: OK };
      repeatable &&= made.answer !== null && made.head?.whole === true;
      return made;
    } catch (error) {
      const output = `The server did not answer: ${messageOf(error) || (error as NodeJS.ErrnoException).code}`;
      return { answer: null, result: { status: response.destroyed ? "cancelled" : "failed", output } };
    }
  };
  const { last, result } = await ruling.run({
    attempt,
    resultOf: (made) => made.result,
    canRepeat: () => repeatable,
  });
  const failed = result.status === "failed";
  const remark = failed
    ? headerText([ruling.note, ruling.close(result)].filter(Boolean).join(" "))
    : noteHeader();
  if (last.answer) passOn(last.answer, last.head, response, remark ? [NOTE_HEADER, remark] : []);
  else refuse(response, 502, `sancho: ${result.output}`, graphql);
  // The client need not wait for the record.
  if (!failed) ruling.close(result);
}
