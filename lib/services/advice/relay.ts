import { z } from "zod";
import { isObject, parseJson } from "../../calls/json.ts";
import { SanchoError } from "../../errors.ts";
import type { Context } from "../context.ts";
import { postJson } from "../post-json.ts";
import { verb } from "../verb.ts";

export function askEndpoint(
  { baseUrl, key }: { baseUrl: string; key: string | null },
  request: object,
  timeoutMs: number,
): Promise<string> {
  const url = new URL(baseUrl);
  url.pathname = `${url.pathname.replace(/\/(chat\/completions\/?)?$/, "")}/chat/completions`;
  const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : {};
  return postJson(url.href, { body: JSON.stringify(request), headers, timeoutMs });
}

/** The key never leaves the dashboard, so a trial on the command line asks through it. */
export const relayCompletion = verb({
  summary: "Pass a chat completion request to the configured model, and its reply back; nothing is stored",
  needs: "admin",
  input: z.looseObject({ model: z.string(), messages: z.array(z.unknown()) }),
  output: z.looseObject({}),
  async run({ db }, request) {
    const adviser = await db.prisma.adviser.findFirst();
    if (!adviser) throw new SanchoError("not_found", "No model is set up; add one under Settings.");
    const reply = parseJson(await askEndpoint(adviser, request, 300_000));
    if (!isObject(reply)) throw new SanchoError("unavailable", "The model's reply is not a chat completion.");
    return reply;
  },
});

/** For a process that holds the database, and so the key. */
export const readEndpoint = ({ db }: Context): Promise<{ baseUrl: string; key: string | null } | null> =>
  db.prisma.adviser.findFirst({ select: { baseUrl: true, key: true } });
