import type { Invocation } from "../calls/invocation.ts";
import { compareText } from "../calls/json.ts";
import { commandPath } from "../diagnose/command-path.ts";
import { perObject } from "../memo.ts";
import type { MistakeEvidence, ToolEvidence } from "../rules/evidence.ts";
import { paramOf } from "../rules/interface.ts";
import { type Arg, partsOf, readInvocation } from "../rules/learn/reading.ts";
import { isWithin, pathWords } from "../runtime/commands.ts";

/** A call as its command and what it gave. A positional argument goes by its name in the contract, where it has one. */
export interface Use {
  command: string;
  args: (Arg & { positional?: boolean })[];
}

/** Like calls that worked behind a runtime. Those that a rule mended are neither mistakes nor working calls. */
interface Handled {
  ran: Use;
  /** What the caller wrote, where a rule changed it. */
  guess?: Use;
  count: number;
  /** How many of them have a result of unknown size. */
  unmeasured: number;
  sessions: string[];
}

export type Observed = ToolEvidence & { handled: Handled[] };

const withParts = (arg: Arg): Arg[] => [arg, ...(partsOf(arg) ?? []).flatMap(withParts)];

export function readUse(invocation: Invocation, evidence: ToolEvidence): Use {
  const { words, named } = readInvocation(invocation, evidence);
  const command = commandPath(invocation, evidence.contract ?? undefined);
  const positionals = words.slice(pathWords(command).length).map((word, at) => {
    const name = evidence.contract && paramOf(evidence.contract, command, `#${at + 1}`)?.name;
    return { ...word, param: name ?? `#${at + 1}`, positional: true };
  });
  return { command, args: [...positionals, ...named.flatMap(withParts)] };
}

/** The calls that worked, each with how often and in which sessions. */
export const workingUses = perObject((evidence: ToolEvidence) =>
  evidence.working.map(({ invocation, count, sessions = [] }) => ({
    ...readUse(invocation, evidence),
    count,
    sessions,
  })),
);

export const fixOf = ({ fix }: MistakeEvidence, evidence: ToolEvidence): Use | null =>
  fix?.invocation.tool === evidence.tool ? readUse(fix.invocation, evidence) : null;

export interface Tally {
  /** Calls that worked. */
  uses: number;
  /** Of those, the ones that fixed no mistake about it, and in which no rule mended it. */
  firstTry: number;
}

export interface CommandUse extends Tally {
  command: string;
  params: (Tally & { name: string })[];
}

const names = ({ args }: Use): string[] => [
  ...new Set(args.flatMap(({ param }) => (param.endsWith(".*") ? [] : [param]))),
];

/** The parameters that a fix gave otherwise than the mistaken call did, or gave at all. */
function mended({ command, args }: Use, fix: Use): string[] {
  if (command !== fix.command) return [];
  const kept = ({ param, value }: Arg): boolean =>
    args.some((arg) => arg.param === param && JSON.stringify(arg.value) === JSON.stringify(value));
  return names({ command, args: fix.args.filter((arg) => !kept(arg)) });
}

/** Every command and parameter that the contract lists or a working call used, the most used first. */
export function commandUse(evidence: Observed): CommandUse[] {
  const commands = new Map<string, Tally & { params: Map<string, Tally> }>();
  const add = (command: string, params: string[], uses: number, firstTry: number): void => {
    const known = commands.get(command) ?? { uses: 0, firstTry: 0, params: new Map<string, Tally>() };
    commands.set(command, known);
    for (const name of params) known.params.set(name, known.params.get(name) ?? { uses: 0, firstTry: 0 });
    for (const tally of [known, ...params.flatMap((name) => known.params.get(name) ?? [])]) {
      tally.uses += uses;
      tally.firstTry += firstTry;
    }
  };
  const listed = evidence.contract?.commands ?? [];
  for (const { path, params = [] } of listed) {
    const isGroup = listed.some((other) => other.path !== path && isWithin(other.path, path));
    const own = params.map(({ name }) => name).filter((name) => name !== "--help" && name !== "--version");
    if (!isGroup && (path !== "" || own.length > 0)) add(path, own, 0, 0);
  }
  const working = new Set(evidence.working.map(({ invocation }) => JSON.stringify(invocation)));
  for (const use of workingUses(evidence)) add(use.command, names(use), use.count, use.count);
  const fixes = new Map<string, { fix: Use; params: Set<string> }>();
  for (const mistake of evidence.mistakes) {
    const fix = fixOf(mistake, evidence);
    if (!fix || !mistake.fix || !working.has(JSON.stringify(mistake.fix.invocation))) continue;
    const own = mended(readUse(mistake.invocation, evidence), fix);
    const params = [...(fixes.get(mistake.fix.call)?.params ?? []), ...own];
    fixes.set(mistake.fix.call, { fix, params: new Set(params) });
  }
  for (const { fix, params } of fixes.values()) add(fix.command, [...params], 0, -1);
  for (const { guess, ran, count } of evidence.handled) {
    if (!guess) continue;
    add(ran.command, names(ran), count, count);
    add(ran.command, mended(guess, ran), 0, -count);
  }
  const byUse = <T extends Tally>(rows: T[], name: (row: T) => string): T[] =>
    rows.sort((a, b) => b.uses - a.uses || compareText(name(a), name(b)));
  return byUse(
    [...commands].map(([command, { params, ...tally }]) => ({
      command,
      ...tally,
      params: byUse(
        [...params].map(([name, own]) => ({ name, ...own })),
        ({ name }) => name,
      ),
    })),
    ({ command }) => command,
  );
}
