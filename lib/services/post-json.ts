import { z } from "zod";
import { messageOf, SanchoError } from "../errors.ts";
import { textUpTo } from "../text.ts";

/** Where an admin may point Sancho. Credentials in an address would end up in error messages. */
export const addressSchema = z
  .url({ protocol: /^https?$/, error: "Give an address that starts with http:// or https://" })
  .max(2000)
  .refine((text) => !URL.canParse(text) || !(new URL(text).username || new URL(text).password), {
    error: "Leave the user name and password out of the address",
  });

const MAX_REPLY_BYTES = 1_000_000;

interface Post {
  body: string;
  headers: Record<string, string>;
  timeoutMs: number;
}

async function readReply(response: Response): Promise<string> {
  const text = await textUpTo(response, MAX_REPLY_BYTES);
  if (text === null) throw new Error("its reply is over 1 MB");
  return text;
}

/** Gives the reply's text. It follows no redirect, so nothing goes anywhere but where the admin said. */
export async function postJson(url: string, { body, headers, timeoutMs }: Post): Promise<string> {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body,
      redirect: "manual",
      signal: AbortSignal.timeout(timeoutMs),
    });
    if (response.ok) return await readReply(response);
    await response.body?.cancel();
    const redirect =
      response.status >= 300 && response.status < 400 ? ", a redirect, which is not followed" : "";
    throw new Error(`it answered ${response.status}${redirect}`);
  } catch (error) {
    const { name, cause } = error as Error;
    const why =
      name === "TimeoutError" ? `no answer came in ${timeoutMs / 1000} s` : messageOf(cause ?? error);
    throw new SanchoError("unavailable", `The request to ${new URL(url).host} failed: ${why}.`);
  }
}
