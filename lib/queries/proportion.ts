/** `part` of `whole`, with its 95% Wilson interval. */
export interface Proportion {
  part: number;
  whole: number;
  share: number;
  low: number;
  high: number;
}

const Z = 1.96;

/** Under this many calls a rate is not compared with another. */
export const FEWEST_CALLS = 30;

export function proportion(part: number, whole: number): Proportion {
  if (whole === 0) return { part, whole, share: Number.NaN, low: 0, high: 1 };
  const share = part / whole;
  const centre = share + Z ** 2 / (2 * whole);
  const spread = Z * Math.sqrt((share * (1 - share)) / whole + Z ** 2 / (4 * whole ** 2));
  const scale = 1 + Z ** 2 / whole;
  const low = part === 0 ? 0 : (centre - spread) / scale;
  return { part, whole, share, low, high: part === whole ? 1 : (centre + spread) / scale };
}

export type Change = "fell" | "rose" | "unclear" | "too little data";

/** By Newcombe's interval for the difference, which is built from the two Wilson intervals. */
export function changeBetween(before: Proportion, after: Proportion): Change {
  if (Math.min(before.whole, after.whole) < FEWEST_CALLS) return "too little data";
  const difference = after.share - before.share;
  if (difference + Math.hypot(after.high - after.share, before.share - before.low) < 0) return "fell";
  return difference - Math.hypot(after.share - after.low, before.high - before.share) > 0
    ? "rose"
    : "unclear";
}
