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

function utf16Of(head: Buffer): string | null {
  if (head[0] === 0xff && head[1] === 0xfe) return "utf-16le";
  if (head[0] === 0xfe && head[1] === 0xff) return "utf-16be";
  if (head[0] && head[1] === 0 && head[2] && head[3] === 0) return "utf-16le";
  return head[0] === 0 && head[1] && head[2] === 0 && head[3] ? "utf-16be" : null;
}

/** The same text as UTF-8 with no byte order mark. */
export async function* asUtf8(chunks: Chunks): Chunks {
  const { head, all } = await peek(chunks, 4);
  const encoding = utf16Of(head);
  const decoder = encoding ? new TextDecoder(encoding) : null;
  let skip = head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf ? 3 : 0;
  for await (const chunk of all) {
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk.subarray(skip);
    skip = 0;
  }
}
