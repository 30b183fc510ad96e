import { parseShell, type ShellWord } from "../../calls/shell.ts";
import { findInArguments } from "./arguments.ts";
import type { Found } from "./found.ts";

type Finder = (text: string, found: Found) => void;

/** How much of a line before a hit is read. */
const LEAD = 1000;
const LONGEST = 32_000;

/** What `echo`, `printf`, a here-string or a here-document gives the command. */
function inputOf(line: string, words: ShellWord[], before: ShellWord[] = []): ShellWord | undefined {
  const [start, end, given] = [words[0]?.start, words.at(-1)?.end ?? 0, before.at(-1)];
  // A Dockerfile's `RUN`, or a CI file's `run:`, may come first.
  const echoes = before.slice(0, 3).some(({ value }) => /^(?:echo|printf)$/.test(value));
  if (echoes && line.slice(given?.end, start).trim() === "|") return given;
  const [here = "", value] =
    /^ *<<(?:< *["']?|-? *["']?\w+["']?\n)([^\n"']+)/.exec(line.slice(end, end + 2000)) ?? [];
  return value
    ? { value, start: end + here.length - value.length, end: end + here.length, expands: false }
    : undefined;
}

/** A secret that quotes or escapes have broken up is taken from its first character to the end of its word. */
function locate(line: string, word: ShellWord, secret: string, found: Found): void {
  const written = line.slice(word.start, word.end);
  const at = written.lastIndexOf(secret);
  // An unquoted `&` ends the word for this shell, but not the password.
  const rest = written.endsWith(secret)
    ? (/^&[^\s&>"']+/.exec(line.slice(word.end, word.end + 100))?.[0] ?? "")
    : "";
  if (at >= 0) return void found(secret + rest, word.start + at);
  const lead = word.value.slice(0, word.value.lastIndexOf(secret));
  const from = written.includes(lead) ? written.indexOf(lead) + lead.length : 0;
  const quote = /["']$/.exec(written)?.[0];
  const start = written[from] === quote ? from + 1 : from;
  const isClosed = quote && written.slice(0, start).includes(quote);
  found(secret, word.start + start, written.length - start - (isClosed ? 1 : 0));
}

function findInCommands(line: string, commands: ShellWord[][], found: Found, findInWord: Finder): void {
  for (const [index, words] of commands.entries()) {
    // A line of a usage text; but in `ExecStart=program --flag` the shell takes the program for a variable's value.
    if (words[0]?.value[0] === "-" && !/^\s*\w+=\S+ +$/.test(line.slice(0, words[0].start))) continue;
    const input = inputOf(line, words, commands[index - 1]);
    const within = (secret: string, word = input): unknown => word && locate(line, word, secret, found);
    const argv = words.map((word) => word.value);
    findInArguments(argv, (secret, at) => within(secret, words[at]), input?.value.replace(/(?:\\n)+$/, ""));
    // A word may be a line for another shell, as after `ssh HOST` or `sh -c`.
    for (const word of words) findInWord(word.value, (secret) => within(secret, word));
  }
}

function lineAround(text: string, index: number): [start: number, end: number] {
  let [start, end] = [text.lastIndexOf("\n", index), text.indexOf("\n", index)];
  while (text[start - 1] === "\\") start = text.lastIndexOf("\n", start - 1);
  while (text[end - 1] === "\\") end = text.indexOf("\n", end + 1);
  return [Math.max(start + 1, index - LEAD), Math.min(end < 0 ? text.length : end, index + LONGEST)];
}

/** Parses the lines around `hits`, and finds the secrets among their commands' words. */
export function findInHits(text: string, hits: number[], found: Found, findInWord: Finder): void {
  function parses(from: number, to: number, lead = "", anyhow = false): boolean {
    const line = lead + text.slice(from, to);
    const { commands, wellFormed } = parseShell(line);
    const within: Found = (secret, at, length) => found(secret, from - lead.length + at, length);
    if (wellFormed || anyhow) findInCommands(line, commands, within, findInWord);
    return wellFormed;
  }
  let [parsedTo, triedWhole] = [0, text.length > LONGEST];
  for (const hit of hits) {
    if (hit < parsedTo) continue;
    const [start, end] = lineAround(text, hit);
    const goesOn = /<<-? *["']?\w+["']?$/.test(text.slice(Math.max(start, end - 50), end));
    parsedTo = end;
    if (!goesOn && parses(start, end)) continue;
    // A quote or a here-document may span lines.
    if (!triedWhole) parses(0, text.length);
    triedWhole = true;
    // Or the command stands in prose or code, and may end at a stray quote.
    parsedTo = hit + 1 + text.slice(hit + 1, end).search(/["'`]|$/);
    if (!parses(hit, Math.min(end, hit + 1000), ": ")) parses(hit, parsedTo, ": ", true);
  }
}
