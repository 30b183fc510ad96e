import OpenAI from "openai";
import { messageOf, SanchoError } from "../../errors.ts";

/** An OpenAI-compatible endpoint. */
export interface Endpoint {
  baseUrl: string;
  key: string | null;
}

export type Request = OpenAI.ChatCompletionCreateParamsNonStreaming;

/** Asks for one reply. The SDK tries again after a rate limit or a server's error. */
export async function complete(
  { baseUrl, key }: Endpoint,
  request: Request,
  signal?: AbortSignal,
): Promise<{ message: OpenAI.ChatCompletionMessage; tokens: number | undefined }> {
  const url = new URL(baseUrl);
  // Each is named, or the SDK would send the environment's OpenAI account to whichever endpoint this is.
  const client = new OpenAI({
    baseURL: url.origin + url.pathname.replace(/\/chat\/completions\/?$/, ""),
    defaultQuery: Object.fromEntries(url.searchParams),
    apiKey: key ?? "none",
    organization: null,
    project: null,
    defaultHeaders: key ? {} : { authorization: null },
    fetchOptions: { redirect: "manual" },
  });
  const failed = (why: string): SanchoError =>
    new SanchoError(
      "unavailable",
      `The request to ${url.host} failed: ${why.slice(0, 300).replace(/\.$/, "")}.`,
    );
  const completion = await client.chat.completions.create(request, { signal }).catch((error: unknown) => {
    throw failed(messageOf(error));
  });
  const message = completion?.choices?.[0]?.message;
  if (!message) throw failed("its reply is not a chat completion");
  const tokens = completion.usage?.total_tokens;
  return { message, tokens: Number.isFinite(tokens) ? tokens : undefined };
}
