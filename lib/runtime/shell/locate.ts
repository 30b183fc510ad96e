import { programIndex, scriptIndex } from "../../calls/launchers.ts";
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

const MAX_NESTED_SHELLS = 3;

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
