import { type CommandNode, commandTree, emptyNode, pathWords, spellings } from "./commands.ts";
import type { CommandContract, Contract, Param } from "./contract.ts";

export interface Flag {
  /** As typed, with its dashes and without its value; `-b` for the middle of `-abc`. */
  name: string;
  /** Null when the contract does not know the flag. */
  param: Param | null;
  value: string | null;
  /** The flag's word in argv. */
  index: number;
  /** The value's word: `index` itself for `--a=b` and `-n5`, null with no value. */
  valueIndex: number | null;
  /** Where the letter stands in a cluster such as `-abc`; null for any other flag. */
  offset: number | null;
  /** Nothing says whether the flag takes a value, so `value` may really be a positional argument. */
  guessed: boolean;
}

/** A word that is neither a flag nor a flag's value: part of the command path, or a positional argument. */
export interface Operand {
  /** In its real name, for a word of the path. */
  value: string;
  index: number;
}

export interface Positional extends Operand {
  param: Param | null;
}

export interface Arguments {
  /** As far as the contract confirms it, in real names; "" without one. The words beyond are positionals. */
  path: string;
  pathIndices: number[];
  command: CommandContract | null;
  node: CommandNode;
  flags: Flag[];
  positionals: Positional[];
  /** The words of the path, then the positional arguments. */
  operands: Operand[];
  /** Where flags end: at `--`, or at the command that a program like `docker run` hands on. Else argv's length. */
  end: number;
}

/** What is known beyond the contract. `operands` are the words so far that are neither flag nor value. */
export interface Hints {
  /** Null for a flag that is known, though not whether it takes a value. */
  takesValue(flag: string, operands: readonly string[]): boolean | null | undefined;
  isCommand(operands: readonly string[]): boolean;
}

/** A negative number, a lone dash and a sentence that opens with a dash are no flags. */
export function looksLikeFlag(word: string): boolean {
  return /^--?[^\s\d.=-][^\s=]*(=|$)/.test(word) || /^--\d[^\s=]*(=|$)/.test(word);
}

export function takesValue(param: Param | undefined): boolean | undefined {
  if (!param) return undefined;
  if (param.type === "switch" || param.optionalValue) return false;
  return param.type || param.values || param.ref || param.fields ? true : undefined;
}

/** A flag that only a rule knows, followed by what may be its value or the next flag. */
export function mayLackValue({ param, value, index, valueIndex }: Flag): boolean {
  return (
    !param &&
    value !== null &&
    valueIndex !== index &&
    valueIndex !== null &&
    (value === "--" || looksLikeFlag(value))
  );
}

/** Go programs take `--race` for `-race`. */
export function singleDashed(name: string, node: CommandNode): Param | undefined {
  return name.startsWith("--") && name.length > 3 ? node.flags.get(name.slice(1)) : undefined;
}

/** The one flag that begins so, which argparse takes it for unless it is told not to. */
export function abbreviated(name: string, { flags }: CommandNode): Param | undefined {
  const begun = name.startsWith("--") ? [...flags].filter(([real]) => real.startsWith(name)) : [];
  return begun.every(([, param]) => param === begun[0]?.[1]) ? begun[0]?.[1] : undefined;
}

const flagOf = (name: string, node: CommandNode): Param | undefined =>
  node.flags.get(name) ?? (node.command?.abbreviates ? abbreviated(name, node) : undefined);

type Piece = Pick<Flag, "name" | "value" | "offset">;
type Arity = (name: string) => boolean | null | undefined;

/** On a rule's word alone, `-verbose` is not taken for `-v` and six more letters. */
function isCluster(word: string, node: CommandNode, arity: Arity): boolean {
  const first = word.slice(0, 2);
  if (node.flags.has(first) || /^-[a-z]\d+$/i.test(word)) return true;
  if (typeof arity(first) !== "boolean") return false;
  return !/^-[a-zA-Z-]{4}/.test(word) || [...word.slice(1)].every((letter) => arity(`-${letter}`) === false);
}

function splitWord(word: string, node: CommandNode, arity: Arity): Piece[] {
  const equals = word.indexOf("=");
  const name = equals < 0 ? word : word.slice(0, equals);
  const whole = [{ name, value: equals < 0 ? null : word.slice(equals + 1), offset: null }];
  if (word.startsWith("--") || name.length === 2 || arity(name) !== undefined) return whole;
  if (!isCluster(word, node, arity)) return whole;
  const pieces: Piece[] = [];
  for (let offset = 1; offset < word.length; offset++) {
    const letter = `-${word[offset]}`;
    const rest = word.slice(offset + 1);
    const valued = arity(letter) !== false || node.flags.get(letter)?.optionalValue || rest.startsWith("=");
    pieces.push({ name: letter, value: valued && rest ? rest.replace(/^=/, "") : null, offset });
    if (valued) break;
  }
  return pieces;
}

/** As in `docker run IMAGE COMMAND ARG...`, where later flags are the inner command's. */
function handsOn(node: CommandNode): boolean {
  const inner = node.positionals.some((param) => /^(command|cmd)$/i.test(param.name));
  return inner && node.children.size === 0 && node.positionals.at(-1)?.repeats === true;
}

/** A list such as cp's `SOURCE... DEST` leaves the last words to the parameters after it. */
function positionalParam(params: readonly Param[], at: number, count: number): Param | null {
  const list = params.findIndex((param) => param.repeats);
  if (list < 0 || at <= list) return params[at] ?? null;
  return params[Math.max(list, params.length - (count - at))] ?? null;
}

/** Reads a command line as its program would, as far as the contract tells. `argv[0]` is the program. */
export function readArguments(argv: readonly string[], contract?: Contract, hints?: Hints): Arguments {
  let node = contract ? commandTree(contract) : emptyNode("");
  let end = argv.length;
  const operands: string[] = [];
  const pathIndices: number[] = [];
  const flags: Flag[] = [];
  const positionals: Positional[] = [];
  const arity: Arity = (name) => {
    const param = flagOf(name, node) ?? singleDashed(name, node);
    const known = takesValue(param) ?? hints?.takesValue(name, operands);
    return param ? (known ?? null) : known;
  };
  const subcommand = (word: string): CommandNode | undefined =>
    positionals.length === 0 ? node.children.get(word) : undefined;
  const isFlag = (word: string): boolean =>
    looksLikeFlag(word) || node.flags.has(word) || (word[0] === "-" && arity(word.slice(0, 2)) === true);
  const mayBeValue = (word: string): boolean =>
    word !== "--" && !isFlag(word) && !subcommand(word) && !hints?.isCommand([...operands, word]);

  for (let index = 1; index < argv.length; index++) {
    const word = argv[index] ?? "";
    const child = index < end ? subcommand(word) : undefined;
    if (index < end && word === "--") end = index;
    else if (child) {
      node = child;
      pathIndices.push(index);
      operands.push(child.path.slice(child.path.lastIndexOf(" ") + 1));
    } else if (index < end && word[0] === "-" && isFlag(word)) {
      const pieces = splitWord(word, node, arity);
      const at = index;
      for (const piece of pieces) {
        const valued = arity(piece.name);
        const next = argv[at + 1];
        const open = piece === pieces.at(-1) && piece.value === null;
        const takesNext = open && next !== undefined && (valued ?? mayBeValue(next));
        if (takesNext) index++;
        flags.push({
          name: piece.name,
          offset: piece.offset,
          param: flagOf(piece.name, node) ?? null,
          value: takesNext ? next : piece.value,
          index: at,
          valueIndex: takesNext || piece.value !== null ? index : null,
          guessed: open && typeof valued !== "boolean",
        });
      }
    } else {
      if (index < end && handsOn(node)) end = index;
      positionals.push({ value: word, index, param: null });
      operands.push(word);
    }
  }

  // Some parsers take a subcommand's flags before its name.
  for (const flag of flags) flag.param ??= node.flags.get(flag.name) ?? null;
  for (const [at, positional] of positionals.entries()) {
    const spill = (flags[0]?.index ?? Infinity) < positional.index ? node.spill : undefined;
    positional.param = positionalParam(node.positionals, at, positionals.length) ?? spill ?? null;
  }
  const { path, command } = node;
  const placed = [...pathIndices.map((index, at) => ({ value: operands[at] ?? "", index })), ...positionals];
  return { path, pathIndices, command, node, flags, positionals, operands: placed, end };
}

/** The command that was being read when the word at `index` came. */
export function nodeAt(read: Arguments, index: number, contract: Contract): CommandNode {
  let node = commandTree(contract);
  for (const [depth, word] of pathWords(read.path).entries()) {
    if ((read.pathIndices[depth] ?? 0) < index) node = node.children.get(word) ?? node;
  }
  return node;
}

/** A `-h` that the contract does not explain is a host or a height if a value follows it. */
export function asksForHelp({ flags, operands: [first] }: Arguments): boolean {
  const helps = ({ name, param, value }: Flag): boolean =>
    /^--?help$/.test(name) ||
    (name === "-h" && (param ? spellings(param).includes("--help") : value === null));
  return (first?.value === "help" && first.index === 1) || flags.some(helps);
}
