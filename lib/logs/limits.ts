import { SanchoError } from "../errors.ts";

const MIB = 1024 * 1024;

/** Far above any real log. docs/formats.md states them. */
export const LIMITS = {
  recordBytes: 256 * MIB,
  nesting: 200,
  unpackedBytes: 32 * 1024 * MIB,
  /** Applies past `ratioFromBytes`: real logs pack about ten to one. */
  packingRatio: 500,
  ratioFromBytes: 256 * MIB,
  zipEntries: 200_000,
  /** Skipped lines that are listed one by one for a file; the rest are counted. */
  listedSkips: 1000,
};

export const TOO_LONG = `The record is longer than the limit of ${LIMITS.recordBytes / MIB} MiB.`;
export const TOO_DEEP = `The JSON is nested deeper than the limit of ${LIMITS.nesting} levels.`;

/** Gives a counter of the bytes that an archive unpacks to, which throws once they are too many. */
export function unpackedCounter(packed: () => number): (bytes: number) => void {
  let unpacked = 0;
  const beyond = (limit: string): SanchoError =>
    new SanchoError("too_large", `The archive unpacks to more than the limit of ${limit}.`);
  return (bytes) => {
    unpacked += bytes;
    if (unpacked > LIMITS.unpackedBytes) throw beyond(`${LIMITS.unpackedBytes / MIB / 1024} GiB`);
    if (unpacked > LIMITS.ratioFromBytes && unpacked > packed() * LIMITS.packingRatio)
      throw beyond(`${LIMITS.packingRatio} times its size`);
  };
}
