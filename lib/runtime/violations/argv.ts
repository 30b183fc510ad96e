import { type Arguments, asksForHelp, type Flag, nodeAt, singleDashed, takesValue } from "../arguments.ts";
import { pathWords } from "../commands.ts";
import { checkText, type Standard } from "./values.ts";
import { type Fault, fault, show } from "./violation.ts";

type Expands = (index: number | null) => boolean;

function checkFlag(flag: Flag, read: Arguments, expands: Expands, standard: Standard): Fault[] {
  const { name, param, value, index } = flag;
  if (expands(index) && !/^--?[\w-]+$/.test(name)) return [];
  if (!param) {
    const node = nodeAt(read, index, standard.contract);
    const negated = name.startsWith("--no-") && node.flags.has(`--${name.slice(5)}`);
    const usual = negated || name === "--help" || name === "-h" || singleDashed(name, node);
    if (!standard.closed && (usual || !node.command?.complete)) return [];
    const known = [...new Set([...node.flags.values()].map((other) => other.name))];
    return [fault("unknown_flag", name, `${show(name)} is not a flag.`, { index, known })];
  }
  if (value === null) {
    return takesValue(param) ? [fault("missing_required", name, `${name} needs a value.`, { index })] : [];
  }
  if (expands(flag.valueIndex) || flag.guessed) return [];
  const at = flag.valueIndex ?? index;
  return checkText(value, param, name, standard).map((found) => ({ ...found, index: at }));
}

function checkPositionals(read: Arguments, expands: Expands, standard: Standard): Fault[] {
  const complete = read.command?.complete || standard.closed;
  // After an expansion, or a flag that may or may not have taken a word, places are uncertain.
  const unsure = read.flags.find((flag) => flag.guessed && flag.value !== null)?.index ?? Infinity;
  const hidden = read.positionals.find(({ index }) => expands(index))?.index ?? Infinity;
  return read.positionals.flatMap(({ value, index, param }) => {
    if (standard.closed ? expands(index) : index >= hidden || /^-\d+$/.test(value)) return [];
    if (param) {
      const faults = index > unsure ? [] : checkText(value, param, param.name, standard);
      return faults.map((found) => ({ ...found, index }));
    }
    if (!complete || (index > read.end && !standard.closed)) return [];
    return [fault("unexpected_argument", value, `${show(value)} is one argument too many.`, { index })];
  });
}

function checkMissing(read: Arguments): Fault[] {
  const given = new Set([...read.flags, ...read.positionals].map(({ param }) => param));
  const maybeTaken = read.flags.some((flag) => flag.guessed && flag.value !== null);
  const wanted = new Set([...read.node.flags.values(), ...(maybeTaken ? [] : read.node.positionals)]);
  return [...wanted]
    .filter((param) => param.required && !given.has(param))
    .map(({ name }) => fault("missing_required", name, `${name} is required.`));
}

export function checkArguments(read: Arguments, expanding: readonly number[], standard: Standard): Fault[] {
  const expands: Expands = (index) => index !== null && expanding.includes(index);
  const { node, command, positionals } = read;
  const [first] = positionals;
  const checkFlags = (before: number): Fault[] =>
    read.flags
      .filter((flag) => flag.index < before)
      .flatMap((flag) => checkFlag(flag, read, expands, standard));

  const ownArguments = node.positionals.some((param) => !/command|cmd|^args?$/i.test(param.name));
  if (first && node.children.size > 0 && !ownArguments) {
    // What follows a command that the contract does not know cannot be judged.
    const { value, index } = first;
    const certain = (command?.subcommandsComplete && value !== "help") || standard.closed;
    if (!certain || expands(index)) return checkFlags(index);
    const allowed = [
      ...new Set([...node.children.values()].flatMap(({ path }) => pathWords(path).slice(-1))),
    ];
    const unknown = fault("unknown_command", value, `${show(value)} is not a command.`, { index, allowed });
    return [...checkFlags(index), unknown];
  }
  const versionOnly = read.flags.some((flag) => flag.name === "--version" && flag.value === null);
  const excused = asksForHelp(read) || versionOnly || positionals.some(({ index }) => expands(index));
  const given = [...checkFlags(Infinity), ...checkPositionals(read, expands, standard)];
  given.sort((a, b) => (a.index ?? 0) - (b.index ?? 0));
  return excused || node.children.size > 0 ? given : [...given, ...checkMissing(read)];
}
