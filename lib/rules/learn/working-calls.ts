import type { Invocation } from "../../calls/invocation.ts";
import { operationPath, possiblePath } from "../../diagnose/command-path.ts";
import { groupBy, perObject, sortedSet } from "../../memo.ts";
import { type Hints, readArguments } from "../../runtime/arguments.ts";
import { isWithin, pathWords, spellings } from "../../runtime/commands.ts";
import type { MistakeEvidence, ToolEvidence, WorkingCall } from "../evidence.ts";
import { joinPath } from "../paths.ts";
import { type Arg, readInvocation } from "./reading.ts";

export interface Placed {
  /** The command, with the plain words after it that may be subcommands. */
  path: string;
  /** How many words there are besides flags and their values. */
  operands: number;
  /** The real spellings of its command and flags. */
  names: string;
}

export function placeOf(invocation: Invocation, { contract }: ToolEvidence): Placed {
  if (!("argv" in invocation)) {
    const path = operationPath(invocation.name, contract);
    return { path, operands: 0, names: path };
  }
  const read = readArguments(invocation.argv, contract ?? undefined);
  return {
    path: joinPath(...possiblePath(read).map(({ value }) => value)),
    operands: read.operands.length,
    names: joinPath(read.path, ...read.flags.flatMap(({ param }) => (param ? spellings(param) : []))),
  };
}

/** A script made the call. The log holds the script and not what it sent, so no backtest can decide that. */
export const isScripted = ({ line, invocation }: MistakeEvidence): boolean =>
  line !== null && "input" in invocation && !invocation.via;

/** A call that a script makes shows in the logs only where it is a mistake, or the fix of one. */
function scriptedFixes({ tool, mistakes }: ToolEvidence): WorkingCall[] {
  const mistaken = new Set(mistakes.map(({ call }) => call));
  const fixes = mistakes
    .filter(isScripted)
    .flatMap(({ fix }) =>
      fix?.invocation.tool === tool && "input" in fix.invocation && !mistaken.has(fix.call) ? [fix] : [],
    );
  const distinct = new Map(
    fixes.map(({ call, invocation }) => [call, { call, invocation, line: null, count: 1 }]),
  );
  return [...distinct.values()];
}

/** Reads each working call once, however many rules are then tried on them. */
const indexOf = perObject((evidence: ToolEvidence) => {
  const placed = [...evidence.working, ...scriptedFixes(evidence)].map((call) => ({
    call,
    ...placeOf(call.invocation, evidence),
  }));
  const commands = [...groupBy(placed, ({ path }) => path)].map(([path, calls]) => ({
    path,
    calls,
    count: calls.reduce((sum, { call }) => sum + call.count, 0),
    operands: calls.reduce((most, { operands }) => Math.max(most, operands), 0),
  }));
  const scopes = new Map<string, typeof commands>();
  const under = (scope = ""): typeof commands => {
    const found = scopes.get(scope) ?? commands.filter(({ path }) => isWithin(path, scope));
    scopes.set(scope, found);
    return found;
  };
  return { placed, under };
});

export const placedCalls = (evidence: ToolEvidence): (Placed & { call: WorkingCall })[] =>
  indexOf(evidence).placed;

/** Under the scope if its words are the command, though a flag before them was guessed to take one as its value. */
function alsoUnder(scope: string, evidence: ToolEvidence): WorkingCall[] {
  const last = pathWords(scope).at(-1) ?? "";
  const hints: Hints = {
    takesValue: () => undefined,
    isCommand: (words) => isWithin(scope, words.join(" ")),
  };
  return placedCalls(evidence).flatMap(({ call, path }) => {
    const { invocation } = call;
    if (!("argv" in invocation) || !invocation.argv.includes(last) || isWithin(path, scope)) return [];
    const { operands } = readArguments(invocation.argv, evidence.contract ?? undefined, hints);
    return isWithin(operands.map(({ value }) => value).join(" "), scope) ? [call] : [];
  });
}

const straysByScope = perObject((_evidence: ToolEvidence) => new Map<string, WorkingCall[]>());

export function countWorking(scopes: (string | undefined)[], evidence: ToolEvidence): number {
  const distinct = sortedSet(scopes.map((scope) => scope ?? ""));
  const commands = new Set(distinct.flatMap((scope) => indexOf(evidence).under(scope)));
  const known = straysByScope(evidence);
  const strays = distinct.flatMap((scope) => {
    if (!known.has(scope)) known.set(scope, scope ? alsoUnder(scope, evidence) : []);
    return known.get(scope) ?? [];
  });
  const counted = (call: WorkingCall): boolean =>
    distinct.some((scope) => isWithin(placeOf(call.invocation, evidence).path, scope));
  const others = [...new Set(strays)].filter((call) => !counted(call));
  return [...commands, ...others].reduce((sum, { count }) => sum + count, 0);
}

/** The most words that a working call of the command has held; 0 where none is known. */
export function mostOperands(command: string, evidence: ToolEvidence): number {
  return indexOf(evidence)
    .under(command)
    .reduce((most, { operands }) => Math.max(most, operands), 0);
}

/** The operations or subcommands directly beneath `parent` that some call has used. */
export function commandsUsed(parent: string, evidence: ToolEvidence): string[] {
  const depth = pathWords(parent).length;
  return sortedSet(
    indexOf(evidence)
      .under(parent)
      .flatMap(({ path }) => pathWords(path).slice(depth, depth + 1)),
  );
}

const MAX_READ = 5000;

const argumentsByCommand = perObject((_evidence: ToolEvidence) => new Map<string, Arg[] | null>());

/** The flags or keys that working calls of a command have given; null where there are too many calls to read. */
export function argumentsUsed(command: string, evidence: ToolEvidence): Arg[] | null {
  const known = argumentsByCommand(evidence);
  if (!known.has(command)) {
    const calls = indexOf(evidence)
      .under(command)
      .flatMap((group) => group.calls);
    known.set(
      command,
      calls.length > MAX_READ
        ? null
        : calls.flatMap(({ call }) => readInvocation(call.invocation, evidence).named),
    );
  }
  return known.get(command) ?? null;
}
