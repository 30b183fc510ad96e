import { MAX_NESTED_SHELLS, programIndex, scriptIndex } from "../../calls/launchers.ts";
import { quoteWord } from "../../calls/quote.ts";
import { parseShell, type ShellWord } from "../../calls/shell.ts";
import type { Word } from "../serialize/words.ts";
import { type Character, type Quoting, scanWord } from "./scan.ts";

export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

/** A simple command, in the line itself or in a script that the line hands to another shell. */
export interface Located {
  /** The text that the words' offsets index. */
  script: string;
  words: ShellWord[];
  wellFormed: boolean;
  /** Turns an edit of `script` into an edit of the whole line. */
  lift(edit: TextEdit): TextEdit;
}

function encode(text: string, quoting: Quoting): string {
  if (quoting === "'") return text.replaceAll("'", "'\\''");
  return quoting ? text.replace(/[$`"\\]/g, "\\$&") : text && quoteWord(text);
}

/** Maps an edit of a quoted script onto the word that holds it, in the quotes found at that spot. */
function liftThrough(characters: readonly Character[], { start, end, text }: TextEdit): TextEdit {
  const first = characters[start === end ? start - 1 : start];
  const last = characters[end - 1];
  if (!first || !last) return { start: 0, end: 0, text: "" };
  const requote = first.quoting === last.quoting ? "" : first.quoting + last.quoting;
  return {
    start: start === end ? last.end : first.start,
    end: last.end,
    text: encode(text, first.quoting) + requote,
  };
}

/** The least edit that gives a word another value, in the quotes that it has. */
export function editWithin(script: string, word: ShellWord, value: string): TextEdit {
  const old = word.value;
  // One character of the word is always written again, to show which quotes hold there.
  let [start, tail] = [0, 0];
  while (start < old.length - 1 && old[start] === value[start]) start++;
  while (tail < Math.min(old.length - 1, value.length) - start && old.at(-1 - tail) === value.at(-1 - tail))
    tail++;
  const edit = { start, end: old.length - tail, text: value.slice(start, value.length - tail) };
  if (word.here) return { start: word.start + edit.start, end: word.start + edit.end, text: edit.text };
  // Quotes around a part of a bare word would be right, and hard to read.
  const isBare =
    script.slice(word.start, word.end) === old && quoteWord(edit.text) !== edit.text && edit.text;
  const characters = isBare ? undefined : scanWord(script, word.start)?.characters;
  return characters
    ? liftThrough(characters, edit)
    : { start: word.start, end: word.end, text: quoteWord(value) };
}

export function locateCommands(script: string, lift: Located["lift"] = (edit) => edit, depth = 0): Located[] {
  const { commands, wellFormed } = parseShell(script);
  return commands.flatMap((words) => {
    const values = words.map((word) => word.value);
    const program = programIndex(values);
    const place = depth < MAX_NESTED_SHELLS ? scriptIndex(values.slice(program)) : -1;
    const inner = place < 0 ? undefined : words[program + place];
    if (!inner) return [{ script, words, wellFormed, lift }];
    const characters = inner.expands || !wellFormed ? undefined : scanWord(script, inner.start)?.characters;
    if (characters?.map(({ value }) => value).join("") !== inner.value) return [];
    return locateCommands(inner.value, (edit) => lift(liftThrough(characters, edit)), depth + 1);
  });
}

export function wordsIn({ words }: Located): Word[] {
  return words.map(({ value, expands, expansions }, source) => ({ value, expands, expansions, source }));
}

/** `edits` are in order and do not overlap. */
export function applyEdits(line: string, edits: readonly TextEdit[]): string {
  return edits.reduceRight(
    (text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end),
    line,
  );
}
