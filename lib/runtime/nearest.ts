import { distance } from "fastest-levenshtein";

const MAX_COMPARED = 64;

const fold = (name: string): string =>
  name
    .slice(0, MAX_COMPARED)
    .toLowerCase()
    .replace(/[-_\s]/g, "");

/** 0 for the same name in another case or style, up to 1 for nothing alike. */
function gap(a: string, b: string): number {
  if (a === b) return 0;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  // Two swapped letters are one slip, though the edit distance counts two.
  const edits = distance(a, b);
  const swapped = edits === 2 && [...a].sort().join() === [...b].sort().join();
  const share = (swapped ? 1 : edits) / long.length;
  return short.length >= 3 && long.includes(short) ? Math.min(share, 0.3) : share;
}

function ranked(word: string, candidates: readonly string[]): { name: string; gap: number }[] {
  const folded = fold(word);
  return [...new Set(candidates)]
    .map((name) => ({ name, gap: gap(folded, fold(name)) }))
    .sort((a, b) => a.gap - b.gap);
}

/** Every candidate, the most alike first. */
export function byLikeness(word: string, candidates: readonly string[]): string[] {
  return ranked(word, candidates).map(({ name }) => name);
}

/** The candidates that `word` could be a slip for, best first. They are offered, never applied. */
export function nearest(word: string, candidates: readonly string[], limit = 3): string[] {
  return ranked(word, candidates)
    .filter((candidate) => candidate.gap <= 0.34 && candidate.name !== word)
    .slice(0, limit)
    .map(({ name }) => name);
}
