import { type Arguments, type Flag, type Hints, nodeAt } from "../arguments.ts";
import type { Contract } from "../contract.ts";

// The reader has to guess whether an unknown flag takes a value. No rewrite may rest on that guess.

/** The flag may be real, and nothing says whether it takes a value. */
function isOpen(flag: Flag, read: Arguments): boolean {
  const refused = !flag.param && read.command?.complete && flag.index > (read.pathIndices.at(-1) ?? 0);
  return flag.guessed && !refused && !flag.name.startsWith("--no-");
}

/** The `--no-pager` of `--title --no-pager`. */
export function mayBeValue({ index }: Flag, read: Arguments): boolean {
  return read.flags.some((flag) => flag.index === index - 1 && flag.value === null && isOpen(flag, read));
}

/** The index from which the operands may stand in other places than they seem to; else Infinity. */
export function firstDoubt(read: Arguments, contract?: Contract, hints?: Hints): number {
  const { operands, pathIndices } = read;
  const words = operands.map((operand) => operand.value);
  const shifts = ({ name, index, value }: Flag): boolean => {
    // The rules of the command that follows may know the flag.
    if (hints?.takesValue(name, words) === (value !== null)) return false;
    const place = operands.filter((operand) => operand.index < index).length;
    const follows = value === null && operands[place]?.index === index + 1;
    if (contract && place < pathIndices.length) {
      // `git -C log status` reads as `log` or as `status`.
      const rival = place + 1 === pathIndices.length && words[place + 1];
      return follows && !!rival && nodeAt(read, index, contract).children.has(rival);
    }
    if (value === null) return follows;
    // Before a command, only what could itself be a command is no sure value.
    const path = words.slice(0, place + 1);
    return /^[a-z][\w:-]*$/.test(value) || path.length === place || !hints?.isCommand(path);
  };
  return read.flags.find((flag) => isOpen(flag, read) && shifts(flag))?.index ?? Infinity;
}
