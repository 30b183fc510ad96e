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

/** `?a=1&draft`, `?a=1;b=2` and `?q=stars:>9` read as the rest of the argument, and also as the shell's syntax. */
const UNCLEAR_END = /^.(?:&[^\s&>)]|;[\w.%[\]-]+=|[<>][=\d])|^[:=][<>]/s;

interface Quoting {
  rule: Rule;
  edit: TextEdit;
  note: string;
  /** The character at which the argument may or may not end. `edit` then quotes all up to the next space. */
  unclear?: string;
}

/** The first word that a quote rule protects from the shell. A word that substitutes something is left alone. */
export function findQuoting(run: Run, command: Located): Quoting | null {
  const all = wordsIn(command);
  const program = programIndex(valuesOf(all));
  const line = readCommandLine(run, all.slice(program));
  for (const { rule, depth } of findRules(line, "quote", [keyOf("quote")])) {
    const { param, characters = USUAL_CHARACTERS } = rule;
    const shelf = line.shelves.find((other) => other.depth === depth);
    for (const slot of slotsOf(line)) {
      const word = command.words[program + slot.index];
      if (!word || !shelf || (param && (slot.value === null || !slot.names(shelf).includes(param)))) continue;
      const scanned = scanWord(command.script, word.start, true);
      const exposed = scanned?.characters.some(({ value, bare }) => bare && characters.includes(value));
      if (!scanned || !exposed || scanned.end < word.end || command.script[word.start] === "~") continue;
      const unclear = UNCLEAR_END.test(command.script.slice(scanned.end - 1, scanned.end + 70));
      const rest = unclear ? (command.script.slice(scanned.end).split(/\s/, 1)[0] ?? "") : "";
      const value = scanned.characters.map((character) => character.value).join("") + rest;
      const text = quoteWord(value) === value ? `'${value}'` : quoteWord(value);
      const edit = { start: word.start, end: scanned.end + rest.length, text };
      return { rule, edit, note: `quoted ${show(value)}`, unclear: rest[0] };
    }
  }
  return null;
}
