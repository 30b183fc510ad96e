import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { createGunzip } from "node:zlib";
import { parseJson } from "../calls/json.ts";
import { SanchoError } from "../errors.ts";
import { textOf } from "../text.ts";

const MAX_BODY_BYTES = 64 * 1024 * 1024;

/** The limit applies after decompression. */
export async function readBody(request: Request, most = MAX_BODY_BYTES): Promise<Buffer> {
  if (!request.body) return Buffer.alloc(0);
  const sent = Readable.fromWeb(request.body as ReadableStream);
  const gunzip = request.headers.get("content-encoding") === "gzip" ? createGunzip() : null;
  const stream = gunzip ? sent.on("error", (error) => gunzip.destroy(error)).pipe(gunzip) : sent;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream.iterator({ destroyOnReturn: false })) {
      size += chunk.length;
      if (size > most) break;
      chunks.push(chunk);
    }
  } catch (cause) {
    throw new SanchoError("invalid", "The request's body was cut off or is not valid gzip.", { cause });
  }
  if (size > most) {
    const limit = most < 2 ** 20 ? `${most / 2 ** 10} KiB` : `${most / 2 ** 20} MiB`;
    throw new SanchoError("too_large", `This request's body may be ${limit} at most.`);
  }
  return Buffer.concat(chunks);
}

export async function readJsonBody(request: Request, most?: number): Promise<unknown> {
  const text = textOf(await readBody(request, most));
  const value = text.trim() === "" ? {} : parseJson(text);
  if (value === undefined) throw new SanchoError("invalid", "The request's body is not valid JSON.");
  return value;
}
