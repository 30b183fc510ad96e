import { isUtf8 } from "node:buffer";
import type { IncomingMessage } from "node:http";
import { brotliDecompressSync, unzipSync } from "node:zlib";
import { textOf } from "../../text.ts";

/** The start of a body, taken off its stream. */
export interface Head {
  bytes: Buffer;
  whole: boolean;
}

/** Reads to the end or past the limit, and there pauses the stream. A connection that breaks rejects. */
export function readHead(message: IncomingMessage, limit: number): Promise<Head> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const take = (chunk: Buffer): void => {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= limit) return;
      message.pause().off("data", take);
      resolve({ bytes: Buffer.concat(chunks), whole: false });
    };
    message.on("data", take).on("error", reject);
    message.on("end", () => resolve({ bytes: Buffer.concat(chunks), whole: true }));
  });
}

/** A body's bytes without their compression; null if that is unknown, broken, or hides more than the limit. */
export function unpacked({ headers }: IncomingMessage, bytes: Buffer, limit: number): Buffer | null {
  const encoding = headers["content-encoding"]?.toLowerCase() ?? "identity";
  if (encoding === "identity") return bytes;
  try {
    return (encoding === "br" ? brotliDecompressSync : unzipSync)(bytes, { maxOutputLength: limit });
  } catch {
    return null;
  }
}

/** Empty unless the bytes are UTF-8, since a rewrite could not keep the others. */
export const exactText = (bytes: Buffer): string => (isUtf8(bytes) ? textOf(bytes) : "");
