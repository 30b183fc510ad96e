import { programIndex } from "../../calls/launchers.ts";
import { quoteWord } from "../../calls/quote.ts";
import { keyOf } from "../filing.ts";
import { readCommandLine, slotsOf } from "../parse/command-line.ts";
import type { Rule } from "../rule.ts";
import { findRules, type Run } from "../run.ts";
import { valuesOf } from "../serialize/words.ts";
import { show } from "../violations/violation.ts";
import { type Located, type TextEdit, wordsIn } from "./locate.ts";
import { scanWord } from "./scan.ts";

const USUAL_CHARACTERS = "?*[]{}&";

/** The first word that a quote rule protects from the shell. A word that substitutes something is left alone. */
export function findQuoting(run: Run, command: Located): { rule: Rule; edit: TextEdit; note: string } | null {
  const all = wordsIn(command);
  const program = programIndex(valuesOf(all));
  const line = readCommandLine(run, all.slice(program));
  for (const { rule, depth } of findRules(line, "quote", [keyOf("quote")])) {
    const { param, characters = USUAL_CHARACTERS } = rule;
    const shelf = line.shelves.find((other) => other.depth === depth);
    for (const slot of slotsOf(line)) {
      const word = command.words[program + slot.index];
      if (!word || !shelf || (param && (slot.value === null || !slot.names(shelf).includes(param)))) continue;
      const scanned = scanWord(command.script, word.start, characters);
      const exposed = scanned?.characters.some(({ value, bare }) => bare && characters.includes(value));
      if (!scanned || !exposed || scanned.end < word.end || command.script[word.start] === "~") continue;
      const value = scanned.characters.map((character) => character.value).join("");
      const text = quoteWord(value) === value ? `'${value}'` : quoteWord(value);
      return { rule, edit: { start: word.start, end: scanned.end, text }, note: `quoted ${show(value)}` };
    }
  }
  return null;
}
