import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Bytes as text, by the Encoding Standard: UTF-8, or the UTF-16 that a byte order mark names. */
export const textOf = (bytes: Uint8Array | ArrayBuffer): string => legacyHookDecode(bytes);

/** The text of a request's or response's body, or null once it passes `limit` bytes. */
export async function textUpTo({ body }: Request | Response, limit: number): Promise<string | null> {
  const reader = body?.getReader();
  const chunks: Uint8Array[] = [];
  for (let size = 0, read = await reader?.read(); read?.value; read = await reader?.read()) {
    size += read.value.length;
    chunks.push(read.value);
    if (size <= limit) continue;
    // Not awaited: a clone's cancelling waits for its original.
    void reader?.cancel().catch(() => {});
    return null;
  }
  return textOf(Buffer.concat(chunks));
}
