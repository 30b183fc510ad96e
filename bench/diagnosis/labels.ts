import { join } from "node:path";
import { z } from "zod";
import type { Call } from "../../lib/calls/call.ts";
import type { Mistake } from "../../lib/diagnose/mistake.ts";
import { diagnoseSession } from "../../lib/diagnose/session.ts";
import { readLog } from "../../lib/logs/read.ts";
import { readJsonLines, type Score, score } from "./cases.ts";

const labelSchema = z.object({
  file: z.string(),
  call_id: z.string(),
  mistake: z.boolean(),
  borderline: z.boolean().optional(),
  fixed_by: z.string().nullish(),
});

interface Found {
  mistakes: Mistake[];
  fixedBy: string | null;
}

/** By the log's own call id. */
async function diagnoseFile(file: string): Promise<Map<string | null, Found>> {
  const calls = new Map<string, Call>();
  for await (const events of readLog(file)) {
    for (const event of events) if (event.type === "call") calls.set(event.call.key, event.call);
  }
  const sessions = new Map<string, Call[]>();
  for (const call of calls.values())
    sessions.set(call.session, [...(sessions.get(call.session) ?? []), call]);
  const idOf = (key: string | undefined): string | null => calls.get(key ?? "")?.id ?? null;
  const found = new Map<string | null, Found>();
  for (const { call, mistakes } of [...sessions.values()].flatMap((own) => diagnoseSession(own))) {
    // Some logs repeat an id, and then a mistake under it counts.
    if (found.get(idOf(call))?.mistakes.length) continue;
    found.set(idOf(call), { mistakes, fixedBy: idOf(mistakes.find(({ fix }) => fix)?.fix?.call) });
  }
  return found;
}

/** Diagnoses each labelled file whole, with no contracts, and compares the labelled calls. */
export async function scoreLabels(
  logs: string,
): Promise<Record<"found" | "quiet" | "right" | "named", Score>> {
  const labels = readJsonLines(join(logs, "labels.jsonl"), labelSchema);
  const files = new Map<string, Map<string | null, Found>>();
  for (const file of new Set(labels.map((label) => label.file)))
    files.set(file, await diagnoseFile(join(logs, file)));
  const results = labels.map((label) => {
    const { mistakes = [], fixedBy = null } = files.get(label.file)?.get(label.call_id) ?? {};
    return { ...label, flagged: mistakes.length > 0, fixedBy };
  });
  const name = (result: (typeof results)[number]): string => `${result.call_id} ${result.file}`;
  const clear = results.filter(({ borderline }) => !borderline);
  const withFix = results.filter(({ mistake, fixed_by }) => mistake && fixed_by);
  return {
    found: score(
      clear.filter(({ mistake }) => mistake),
      ({ flagged }) => flagged,
      name,
    ),
    quiet: score(
      clear.filter(({ mistake }) => !mistake),
      ({ flagged }) => !flagged,
      name,
    ),
    // A fix named where the label has none counts as wrong.
    right: score(
      results.filter(({ mistake, fixedBy }) => mistake && fixedBy),
      (each) => each.fixedBy === each.fixed_by,
      name,
    ),
    named: score(withFix, (each) => each.fixedBy === each.fixed_by, name),
  };
}
