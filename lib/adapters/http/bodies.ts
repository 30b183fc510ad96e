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
    const length = Number(message.headers["content-length"]);
    let size = 0;
    const end = (): void =>
      resolve({ bytes: (chunks.length === 1 && chunks[0]) || Buffer.concat(chunks), whole: true });
    const take = (chunk: Buffer): void => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > limit) {
        message.pause().off("data", take);
        resolve({ bytes: Buffer.concat(chunks), whole: false });
      } else if (size === length) {
        // The stream would take several turns to say so.
        message.off("end", end);
        end();
      }
    };
    message.on("data", take).on("error", reject).on("end", end);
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
