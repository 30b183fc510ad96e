import type { Call } from "../../calls/call.ts";
import { SanchoError } from "../../errors.ts";
import { listLogFiles } from "../../logs/files.ts";
import { distinctCalls } from "../../logs/merge.ts";
import { readLog } from "../../logs/read.ts";
import { plural } from "../../plural.ts";
import type { NewPattern } from "../../services/patterns/check-calls.ts";
import { withBackend } from "../backend.ts";
import { note, percent, type Result, table } from "../output.ts";
import { describeSkip } from "../skips.ts";

const CALLS_PER_REQUEST = 1000;

const COMPLAINTS: Record<NewPattern["reason"], (patterns: string) => string> = {
  absent: (patterns) => `the catalog lacks ${patterns}`,
  new: (patterns) => `nobody has triaged ${patterns} of Layer 2`,
  regressed: (patterns) => `${patterns} regressed`,
};

interface Options {
  maxRate?: string;
  allowNew?: boolean;
}

function parseRate(text: string): number {
  const rate = text.endsWith("%") ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (/^[\d.]+%?$/.test(text) && rate <= 1) return rate;
  throw new SanchoError("usage", `--max-rate takes a share such as 0.05 or 5%, not ${text}.`);
}

/** Each call once, however many of the files hold it, and a session's calls together. */
async function readCalls(paths: string[]): Promise<Call[]> {
  const { files, skipped } = await listLogFiles(paths);
  for (const skip of skipped) note(describeSkip(skip));
  const calls: Call[] = [];
  for (const { path } of files) {
    for await (const events of readLog(path, {})) {
      for (const event of events) {
        if (event.type === "skipped") note(describeSkip(event.skipped));
        if (event.type === "call") calls.push(event.call);
      }
    }
  }
  return [...distinctCalls(calls).values()].sort(
    (a, b) => a.session.localeCompare(b.session) || a.position - b.position,
  );
}

export async function gateCommand(paths: string[], options: Options): Promise<Result> {
  const maxRate = options.maxRate === undefined ? null : parseRate(options.maxRate);
  const calls = await readCalls(paths);
  // A gate that passed on no evidence would hide a wrong path for ever.
  if (calls.length === 0) throw new SanchoError("not_found", `There are no calls in ${paths.join(", ")}.`);
  const found = new Map<string, NewPattern>();
  let mistaken = 0;
  await withBackend(async ({ api }) => {
    for (let start = 0; start < calls.length; start += CALLS_PER_REQUEST) {
      const checked = await api("POST /calls/check", {
        calls: calls.slice(start, start + CALLS_PER_REQUEST),
      });
      mistaken += checked.mistaken;
      for (const pattern of checked.newPatterns)
        found.set(pattern.id, { ...pattern, count: pattern.count + (found.get(pattern.id)?.count ?? 0) });
    }
  });
  const newPatterns = [...found.values()].sort((a, b) => b.count - a.count);
  const rate = mistaken / calls.length;
  const failing = newPatterns.filter(({ reason }) => reason === "regressed" || !options.allowNew);
  const reasons = [
    ...Object.entries(COMPLAINTS).flatMap(([reason, complain]) => {
      const { length } = failing.filter((pattern) => pattern.reason === reason);
      return length > 0 ? [complain(plural(length, "pattern"))] : [];
    }),
    ...(maxRate !== null && rate > maxRate ? [`the mistake rate is over ${percent(maxRate)}`] : []),
  ];
  const passed = reasons.length === 0;
  if (!passed) process.exitCode = 1;

  const rows = newPatterns.map(({ reason, tool, kind, token, count, example }) => [
    reason,
    tool,
    kind,
    token ?? "",
    count,
    example,
  ]);

  const lines = [
    ...(rows.length > 0 ? [table(["WHY", "TOOL", "KIND", "TOKEN", "COUNT", "EXAMPLE"], rows), ""] : []),
    `${mistaken.toLocaleString("en")} of ${plural(calls.length, "call")} held a mistake (${percent(rate)}).`,
    passed ? "Passed." : `Failed: ${reasons.join(", and ")}.`,
  ];
  return {
    value: { passed, calls: calls.length, mistaken, rate, maxRate, newPatterns },
    text: lines.join("\n"),
  };
}
