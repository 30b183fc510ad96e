const ELEMENT_TYPES = { text: 25, json: 114 };
const HEADER_BYTES = 20;
const NULL = -1;

/** A one-dimensional array in Postgres's binary form, which neither side has to escape or unescape. */
export function binaryArray(type: keyof typeof ELEMENT_TYPES, texts: readonly (string | null)[]): Buffer {
  const size = texts.reduce(
    (sum, text) => sum + 4 + (text === null ? 0 : Buffer.byteLength(text)),
    HEADER_BYTES,
  );
  const array = Buffer.allocUnsafe(size);
  // Dimensions, whether it may hold nulls, element type, length, first index.
  for (const [at, field] of [1, 1, ELEMENT_TYPES[type], texts.length, 1].entries())
    array.writeInt32BE(field, 4 * at);
  let offset = HEADER_BYTES;
  for (const text of texts) {
    const written = text === null ? 0 : array.write(text, offset + 4);
    array.writeInt32BE(text === null ? NULL : written, offset);
    offset += 4 + written;
  }
  return array;
}
