import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../lib/memo.ts";
import { packagePath } from "../../lib/package-root.ts";

export interface TrackerCall {
  session: string;
  id: string;
  time: string;
  command: string;
  exitCode: number;
  output: string;
}

const recorded: TrackerCall[] = readFileSync(packagePath("examples/tracker/calls.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const RUNS = [...groupBy(recorded, ({ session }) => session).values()];
const WORKING = recorded.filter(({ exitCode, command }) => exitCode === 0 && /-\d{3}/.test(command));

const PER_SESSION = 100;
const START = Date.UTC(2026, 0, 1);
const DAYS = 30;

/**
 * The nth of an endless series of the example tracker's calls. Every hundred are one of its recorded runs and
 * then calls that work, so one in twenty is mistaken. Each hundred has issues and a limit of its own.
 */
export function trackerCall(nth: number, session?: string): TrackerCall {
  const [round, at] = [Math.floor(nth / PER_SESSION), nth % PER_SESSION];
  const ofRun = RUNS[round % RUNS.length]?.[at];
  const { command, exitCode, output } = ofRun ?? (WORKING[nth % WORKING.length] as TrackerCall);
  const own = (text: string): string => text.replace(/\b[A-Z]{3}-\d{3}/g, `$&${ofRun ? round : `0${nth}`}`);
  const lists = command.startsWith("tracker issue list") && !/--(help|limit)/.test(command);
  return {
    session: session ?? `run-${round}`,
    id: `call-${nth}`,
    time: new Date(START + (session ? nth : (round % DAYS) * 86_400 + at) * 1000).toISOString(),
    command: own(command) + (lists ? ` --limit ${100 + round}` : ""),
    exitCode,
    output: exitCode === 0 ? "Done.\n" : own(output),
  };
}

/** Adds calls `from` to `to` of the series to a log in `folder`. */
export function writeTrackerLog(folder: string, from: number, to: number, session?: string): string {
  mkdirSync(folder, { recursive: true });
  for (let start = from; start < to; start += 10_000) {
    const calls = Array.from({ length: Math.min(10_000, to - start) }, (_, at) =>
      trackerCall(start + at, session),
    );
    const file = join(folder, `${session ?? start}.jsonl`);
    appendFileSync(file, calls.map((call) => `${JSON.stringify(call)}\n`).join(""));
  }
  return folder;
}

/** One call of the kind, in a session of its own and made just now. Each `nth` gives another. */
export function oneMoreCall(kind: "common" | "new" | "working", nth: number): TrackerCall {
  const flag = { common: "--status", new: `--shade-${nth.toString(36)}`, working: "--state" }[kind];
  const works = kind === "working";
  return {
    session: `${kind}-${nth}`,
    id: `${kind}-${nth}`,
    time: new Date().toISOString(),
    command: `tracker issue list --limit ${100 + nth} ${flag} started`,
    exitCode: works ? 0 : 2,
    output: works ? "Done.\n" : `tracker: error: unrecognized arguments: ${flag} started\n`,
  };
}
