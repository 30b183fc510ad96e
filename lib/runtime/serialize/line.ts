import { quoteWord } from "../../calls/quote.ts";
import type { ShellWord } from "../../calls/shell.ts";
import { editWithin, type Located, type TextEdit } from "../shell/locate.ts";
import type { Word } from "./words.ts";

/** `1>out` would redirect, where `urgent>out` did not. */
const gapAt = (script: string, end: number): string => (/[<>]/.test(script.charAt(end)) ? " " : "");

function removal(script: string, word: ShellWord): TextEdit {
  let { start } = word;
  const blank = (at: number): boolean => /[ \t]/.test(script.charAt(at)) && script.charAt(at - 1) !== "\\";
  while (blank(start - 1)) start--;
  return { start, end: word.end, text: gapAt(script, word.end) };
}

/** The fewest edits that turn a command's words into the new ones. Every other byte stays. */
export function editsFor({ script, words: old }: Located, words: readonly Word[]): TextEdit[] {
  const textOf = ({ value, source }: Word): string => {
    const original = source === null ? undefined : old[source];
    return original ? script.slice(original.start, original.end) : quoteWord(value);
  };
  const edits: TextEdit[] = [];
  let next = 0;
  let pending: Word[] = [];
  // Lays the words met since the last one that stayed over the old words up to `until`.
  const flush = (until: number): void => {
    const replaced = old.slice(next, until);
    for (const [at, before] of replaced.entries()) {
      const word = pending[at];
      if (!word) edits.push(removal(script, before));
      else if (word.inPlace) edits.push(editWithin(script, before, word.value));
      else if (word.value !== before.value || word.expands || before.expands) {
        edits.push({ start: before.start, end: before.end, text: textOf(word) + gapAt(script, before.end) });
      }
    }
    const added = pending.slice(replaced.length).map(textOf).join(" ");
    const end = old[until - 1]?.end ?? 0;
    if (added) edits.push({ start: end, end, text: ` ${added}${gapAt(script, end)}` });
    pending = [];
  };
  for (const word of words) {
    if (word.source === null || word.source < next) pending.push(word);
    else {
      flush(word.source);
      next = word.source + 1;
    }
  }
  flush(old.length);
  return edits;
}
