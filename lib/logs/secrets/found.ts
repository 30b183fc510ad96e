/** Is told of each secret in a text, and where it stands. It takes another `length` where it is written with escapes. */
export type Found = (secret: string, start: number, length?: number) => void;

/** Visits each match of a global pattern. `matchAll` would copy the pattern for every text. */
export function eachMatch(text: string, pattern: RegExp, visit: (match: RegExpExecArray) => unknown): void {
  for (let from = 0; ; ) {
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    if (!match) return;
    from = Math.max(pattern.lastIndex, match.index + 1);
    visit(match);
  }
}

/** The match of a sticky pattern at `index`. */
export function matchAt(text: string, pattern: RegExp, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}
