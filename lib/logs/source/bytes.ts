import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

export type Chunks = AsyncIterable<Buffer>;

/** Reads at least `size` bytes ahead. `all` still starts at the beginning. */
export async function peek(chunks: Chunks, size: number): Promise<{ head: Buffer; all: Chunks }> {
  const iterator = chunks[Symbol.asyncIterator]();
  const first: Buffer[] = [];
  let failure: { error: unknown } | null = null;
  try {
    for (let length = 0; length < size; ) {
      const next = await iterator.next();
      if (next.done) break;
      first.push(next.value);
      length += next.value.length;
    }
  } catch (error) {
    // What came before the cut in an archive is still good.
    if (first.length === 0) throw error;
    failure = { error };
  }
  const head = first.length === 1 && first[0] ? first[0] : Buffer.concat(first);
  async function* all(): Chunks {
    try {
      yield head;
      if (failure) throw failure.error;
      for (let next = await iterator.next(); !next.done; next = await iterator.next()) yield next.value;
    } finally {
      await iterator.return?.();
    }
  }
  return { head, all: all() };
}

/** `textOf` for a file too large to hold: the same text, as UTF-8 with no byte order mark. */
export async function* asUtf8(chunks: Chunks): Chunks {
  const { head, all } = await peek(chunks, 3);
  const encoding = getBOMEncoding(head);
  if (!encoding) return yield* all;
  const decoder = new TextDecoder(encoding);
  for await (const chunk of all) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}
