import { type JSONRPCMessage, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createParser } from "eventsource-parser";
import { Agent, fetch as undiciFetch } from "undici";
import { isObject, type JsonObject, parseJson } from "../../calls/json.ts";
import { messageOf } from "../../errors.ts";
import { eachMessage } from "./lines.ts";
import { isStateless } from "./messages.ts";

export interface Failure {
  reason: string;
  /** The session that the server answered 404 to. */
  lostSession?: string;
}

export interface Wire {
  post(
    message: JsonObject,
    line: string,
    options: Parameters<StreamableHTTPClientTransport["send"]>[1],
  ): Promise<Failure | null>;
  setVersion(version: string): void;
  endSession(): Promise<void>;
}

interface Post {
  line: string;
  /** What the transport's errors do not tell. */
  refused?: { status: number; text: string; retryAfter: string | null; session: string | null };
}

/** Node's own `fetch` gives up after 300 seconds of silence. How long a call may take is the client's to say. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/** The stream as it is, with each message's text told on the way. */
function tapEvents(
  body: ReadableStream<Uint8Array>,
  tell: (text: string) => void,
): ReadableStream<Uint8Array> {
  const decoder = new TextDecoder();
  const parser = createParser({
    onEvent: ({ event = "message", data }) => event === "message" && tell(data),
  });
  return body.pipeThrough(
    new TransformStream({
      transform(chunk, controller) {
        parser.feed(decoder.decode(chunk, { stream: true }));
        controller.enqueue(chunk);
      },
    }),
  );
}

/**
 * The SDK's transport keeps the session, the headers and the streams. It also rounds 64-bit numbers and drops
 * fields that it does not know, so messages go round it as text, both ways.
 */
export async function connectHttp(
  url: URL,
  headers: Headers,
  deliver: (message: JsonObject, line: string) => void,
): Promise<Wire> {
  // In JSON a line break can only be white space.
  const tell = (text: string): void => eachMessage(text.trim().replace(/[\r\n]+/g, " "), deliver, () => {});
  // By the body that the transport writes.
  const posts = new Map<unknown, Post>();
  const transport = new StreamableHTTPClientTransport(url, {
    requestInit: { headers },
    async fetch(to, init) {
      const post = posts.get(init?.body);
      const request = { ...init, body: post?.line ?? init?.body, dispatcher };
      const response = (await undiciFetch(
        to,
        request as Parameters<typeof undiciFetch>[1],
      )) as unknown as Response;
      const { ok, status, body } = response;
      const type = response.headers.get("content-type") ?? "";
      if (ok && body && /^text\/event-stream/i.test(type))
        return new Response(tapEvents(body, tell), response);
      if (!post || !body) return response;
      const text = await response.text();
      const session = new Headers(init?.headers).get("mcp-session-id");
      if (ok) tell(text);
      else post.refused = { status, text, session, retryAfter: response.headers.get("retry-after") };
      return new Response(text, response);
    },
  });
  await transport.start();

  function failureOf(message: JsonObject, { refused }: Post, error: unknown): Failure | null {
    if (!refused || refused.status < 400) {
      const cause = (error as Error | null)?.cause ?? error;
      return error ? { reason: messageOf(cause).slice(0, 500) } : null;
    }
    const { status, text, retryAfter, session } = refused;
    const answer = parseJson(text);
    // The stateless revision gives its protocol errors an HTTP status too, and clients act on their codes.
    if (isStateless(message) && !retryAfter && isObject(answer) && answer.error && answer.id === message.id) {
      tell(text);
      return null;
    }
    const reason = `HTTP ${status}, ${text.slice(0, 500)}${retryAfter ? `\nRetry-After: ${retryAfter}` : ""}`;
    return { reason, lostSession: (status === 404 && session) || undefined };
  }

  return {
    async post(message, line, options) {
      const [written, post] = [JSON.stringify(message), { line }];
      posts.set(written, post);
      const error = await transport.send(message as JSONRPCMessage, options).then(
        () => null,
        (thrown: unknown) => thrown,
      );
      posts.delete(written);
      return failureOf(message, post, error);
    },
    setVersion: (version) => transport.setProtocolVersion(version),
    endSession: () => transport.terminateSession(),
  };
}
