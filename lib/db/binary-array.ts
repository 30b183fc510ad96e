const HEADER_BYTES = 20;
const NULL = -1;
/** Postgres counts microseconds from the year 2000. */
const EPOCH_MS = Date.UTC(2000, 0, 1);

interface Element {
  oid: number;
  /** The most bytes that a value takes. */
  room(value: unknown): number;
  /** Gives the offset after the value. */
  write(array: Buffer, value: unknown, offset: number): number;
}

/** Most values are short ids and names, for which a call into Node costs more than the copying. */
const SHORT = 64;

function writeText(array: Buffer, value: string, offset: number): number {
  let at = 0;
  if (value.length <= SHORT)
    for (; at < value.length && value.charCodeAt(at) < 128; at++) array[offset + at] = value.charCodeAt(at);
  return offset + (at === value.length ? at : array.write(value, offset));
}

const roomFor = (value: string): number =>
  value.length <= SHORT ? 3 * value.length : Buffer.byteLength(value);

const text = (oid: number): Element => ({
  oid,
  room: (value) => roomFor(String(value)),
  write: (array, value, offset) => writeText(array, String(value), offset),
});

const ELEMENTS = {
  text: text(25),
  json: text(114),
  int: { oid: 23, room: () => 4, write: (array, value, offset) => array.writeInt32BE(Number(value), offset) },
  float8: {
    oid: 701,
    room: () => 8,
    write: (array, value, offset) => array.writeDoubleBE(Number(value), offset),
  },
  timestamptz: {
    oid: 1184,
    room: () => 8,
    write: (array, value, offset) =>
      array.writeBigInt64BE(BigInt(new Date(value as number).getTime() - EPOCH_MS) * 1000n, offset),
  },
} satisfies Record<string, Element>;

export type BinaryType = keyof typeof ELEMENTS;

export const isBinaryType = (type: string): type is BinaryType => Object.hasOwn(ELEMENTS, type);

/** A one-dimensional array in Postgres's binary form, which neither side has to escape or parse. */
export function binaryArray(type: BinaryType, values: readonly unknown[]): Buffer {
  const { oid, room, write }: Element = ELEMENTS[type];
  let size = HEADER_BYTES + 4 * values.length;
  for (const value of values) if (value !== null && value !== undefined) size += room(value);
  const array = Buffer.allocUnsafe(size);
  // Dimensions, whether it may hold nulls, element type, length, first index.
  for (const [at, field] of [1, 1, oid, values.length, 1].entries()) array.writeInt32BE(field, 4 * at);
  const view = new DataView(array.buffer, array.byteOffset, size);
  let offset = HEADER_BYTES;
  for (const value of values) {
    const isNull = value === null || value === undefined;
    const end = isNull ? offset + 4 : write(array, value, offset + 4);
    view.setInt32(offset, isNull ? NULL : end - offset - 4);
    offset = end;
  }
  return array.subarray(0, offset);
}
