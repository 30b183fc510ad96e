import { toolNameOf } from "../../calls/quote.ts";
import { type Arguments, type Flag, type Hints, readArguments, takesValue } from "../arguments.ts";
import { commandTree, spellings } from "../commands.ts";
import type { Contract, Param } from "../contract.ts";
import { findTool, namesCommand, type Shelf, shelvesFor, type ToolRules } from "../rulebook.ts";
import { hasRules, type Run, type Scene } from "../run.ts";
import { expandingOf, newWord, setFlagValue, valuesOf, type Word } from "../serialize/words.ts";
import { checkArguments } from "../violations/argv.ts";
import { standardOf } from "../violations/values.ts";
import { firstDoubt } from "./doubt.ts";

/** One program's words, read with its contract and its rules. */
export interface CommandLine extends Scene {
  words: readonly Word[];
  contract: Contract | undefined;
  read: Arguments;
  /** From this word on, the places of the operands rest on a guess. */
  doubt: number;
}

/** A value that the caller gave, to a flag or as a positional argument. */
export interface Slot {
  /** What rules on this shelf would call it. */
  names(shelf: Shelf): string[];
  label: string;
  param: Param | null;
  value: string | null;
  index: number;
  /** Holds an expansion, follows `--` or has no sure place: it may be refused or quoted, but not rewritten. */
  fixed: boolean;
  set(value: string): Word[];
}

function hintsFrom(tool: ToolRules): Hints {
  const real = (flag: string, operands: readonly string[]): boolean | undefined => {
    let node = tool.contract && commandTree(tool.contract);
    for (const word of operands.slice(0, 8)) node = node?.children.get(word) ?? node;
    return takesValue(node?.flags.get(flag));
  };
  return {
    isCommand: (operands) => namesCommand(tool, operands),
    takesValue(flag, operands) {
      const shelves = shelvesFor(tool, operands);
      const told = (name: string): boolean | undefined =>
        shelves.map((shelf) => shelf.flags.get(name)).find((valued) => typeof valued === "boolean");
      const shelf = shelves.find(({ flags }) => flags.has(flag));
      if (!shelf) return undefined;
      const target = shelf.aliases.get(flag);
      return (target ? (real(target, operands) ?? told(target)) : undefined) ?? told(flag) ?? null;
    },
  };
}

export function readCommandLine(run: Run, words: readonly Word[]): CommandLine {
  const tool = findTool(run.book, toolNameOf(words[0]?.value ?? ""), run.environment);
  const contract = tool?.contract?.form === "argv" ? tool.contract : undefined;
  const hints = tool && hintsFrom(tool);
  const read = readArguments(valuesOf(words), contract, hints);
  const { operands } = read;
  // Only those before `--` that hold no expansion can name a command.
  const unknown = operands.findIndex(({ index }) => index >= read.end || words[index]?.expands);
  const command = (unknown < 0 ? operands : operands.slice(0, unknown)).map(({ value }) => value);
  const doubt = firstDoubt(read, contract, hints);
  return { run, words, contract, read, doubt, shelves: tool ? shelvesFor(tool, command) : [] };
}

/** The line with only the rules of the commands that it surely calls. */
export function beyondDoubt(line: CommandLine): CommandLine {
  if (line.doubt === Infinity) return line;
  const sure = line.read.operands.filter(({ index }) => index < line.doubt).length;
  return { ...line, shelves: line.shelves.filter(({ depth }) => depth <= sure) };
}

export const namesOf = (flag: Flag): string[] => (flag.param ? spellings(flag.param) : [flag.name]);

export function flagSlot({ words }: CommandLine, flag: Flag): Slot {
  const index = flag.valueIndex ?? flag.index;
  return {
    names: () => namesOf(flag),
    label: flag.name,
    param: flag.param,
    value: flag.value,
    index,
    fixed: Boolean(words[flag.index]?.expands || words[index]?.expands),
    set: (value) => setFlagValue(words, flag, value),
  };
}

/** `#1` follows the contract's command path, or the rule's where that is longer. */
export function slotsOf(line: CommandLine): Slot[] {
  const { words, read } = line;
  const pathLength = read.pathIndices.length;
  const positionals = read.positionals.map(({ value, index, param }, at): Slot => {
    const place = (shelf: Shelf): number => at + 1 - Math.max(0, shelf.depth - pathLength);
    return {
      names: (shelf) => (place(shelf) > 0 ? [`#${place(shelf)}`, ...(param ? [param.name] : [])] : []),
      label: param?.name ?? "",
      param,
      value,
      index,
      fixed: index >= Math.min(read.end, line.doubt) || Boolean(words[index]?.expands),
      set: (text) => words.with(index, newWord(text)),
    };
  });
  return [...read.flags.map((flag) => flagSlot(line, flag)), ...positionals];
}

/** Whether a `forgive` rule could find anything to mend or to say. It needs none of the lexicon, which is slow to load. */
export function mayBeForgiven(line: CommandLine): boolean {
  const { contract, read, words } = line;
  return (
    !!contract &&
    hasRules(line, "forgive") &&
    checkArguments(read, expandingOf(words), standardOf(contract)).length > 0
  );
}
