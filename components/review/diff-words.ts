import { diffArrays } from "diff";

export interface Piece {
  text: string;
  changed: boolean;
  /** Where it starts in its side's text. */
  at: number;
}

// A flag or a path is one word; JSON's punctuation and a shell's quotes stand alone.
const WORDS = /\s+|[{}[\],:="'`]|[^\s{}[\],:="'`]+/g;
const MAX_EDITS = 300;
const CONTEXT = 90;

/** Long stretches that both sides share would push the difference out of sight. */
function abridge(text: string, first: boolean, last: boolean): string {
  if (text.length <= 3 * CONTEXT) return text;
  return `${text.slice(0, first || !last ? CONTEXT : 2 * CONTEXT)} … ${last ? "" : text.slice(-CONTEXT)}`;
}

function join(runs: { text: string; changed: boolean }[]): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (const [index, run] of runs.entries()) {
    const previous = pieces.at(-1);
    // A space is marked only between two changed words, which it joins into one change.
    const changed = run.text.trim() ? run.changed : !!previous?.changed && !!runs[index + 1]?.changed;
    if (previous?.changed === changed) previous.text += run.text;
    else pieces.push({ text: run.text, changed, at });
    at += run.text.length;
  }
  if (pieces.length === 1) return pieces;
  return pieces.map((piece, index) =>
    piece.changed ? piece : { ...piece, text: abridge(piece.text, index === 0, index === pieces.length - 1) },
  );
}

/** Each text in pieces, with the words that the other lacks marked. */
export function diffWords(before: string, after: string): { before: Piece[]; after: Piece[] } {
  const changes = diffArrays(before.match(WORDS) ?? [], after.match(WORDS) ?? [], {
    maxEditLength: MAX_EDITS,
  });
  // So unlike each other that marks would tell nothing.
  if (!changes) {
    return {
      before: [{ text: before, changed: false, at: 0 }],
      after: [{ text: after, changed: false, at: 0 }],
    };
  }
  const side = (other: "added" | "removed"): Piece[] =>
    join(
      changes.flatMap(({ value, ...change }) =>
        change[other] ? [] : value.map((text) => ({ text, changed: change.added || change.removed })),
      ),
    );
  return { before: side("added"), after: side("removed") };
}

/** With nothing to compare it to, the token at fault is what to mark. */
export function markToken(text: string, token: string | null): Piece[] {
  const at = token ? text.lastIndexOf(token) : -1;
  if (!token || at < 0) return [{ text, changed: false, at: 0 }];
  const runs = [text.slice(0, at), token, text.slice(at + token.length)];
  return join(runs.flatMap((run, index) => (run ? [{ text: run, changed: index === 1 }] : [])));
}
