import type { Call } from "../../calls/call.ts";
import type { Cut } from "../../diagnose/cut.ts";
import { digest } from "../../digest.ts";
import type { StoredCall } from "../calls/rows.ts";
import { clip } from "../tools/directory.ts";
import type { Findings, ToolUse } from "./findings.ts";
import { sumUsage, type Usage } from "./usage.ts";

const LABELS = ["project", "harness", "model"] as const;

/** A session goes by the commonest of each among its calls. */
export type Labels = Record<(typeof LABELS)[number], string>;

type Votes = Record<keyof Labels, [value: string, calls: number][]>;

/** What the calls of a long session came to, up to a cut. */
export interface Head extends Omit<Cut, "at"> {
  /** The tail is the calls with this id or a later one. */
  from: number;
  /** A digest of the sealed calls. */
  seal: string;
  calls: number;
  startedAt: number | null;
  mistakes: number;
  votes: Votes;
  /** Those under which it was diagnosed. */
  labels: Labels;
  tools: ToolUse[];
  usage: Usage[];
}

const byLabel = <Value>(of: (label: keyof Labels) => Value): Record<keyof Labels, Value> => ({
  project: of("project"),
  harness: of("harness"),
  model: of("model"),
});

const votesOf = (calls: Call[], head: Head | null): Votes =>
  byLabel((label) => {
    const counts = new Map(head?.votes[label]);
    for (const { [label]: value } of calls) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
    return [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
  });

export function labelsOf(calls: Call[], head: Head | null): Labels {
  const votes = votesOf(calls, head);
  return byLabel((label) => clip(votes[label][0]?.[0] ?? ""));
}

const sealOf = (calls: Call[]): string => digest(JSON.stringify(calls));

/** Whether the head's diagnoses still hold before this tail, whose calls are in order and as they ran. */
export function leadsTo(head: Head, tail: Call[]): boolean {
  const labels = labelsOf(tail, head);
  return (
    LABELS.every((label) => labels[label] === head.labels[label]) &&
    sealOf(tail.slice(0, head.sealed)) === head.seal &&
    !tail.slice(head.sealed).some(({ agent }) => head.open.includes(agent))
  );
}

type Chosen = Cut & Pick<Head, "from">;

/** The first cut that also parts the calls by id, since that is how a tail is found, and unseals nothing. */
export function chooseCut(cuts: Iterable<Cut>, calls: StoredCall[], head: Head | null): Chosen | null {
  const highestTo: number[] = [];
  for (const { rowId } of calls) highestTo.push(Math.max(highestTo.at(-1) ?? 0, rowId));
  for (const cut of cuts) {
    if (cut.at + cut.sealed < (head?.sealed ?? 0)) break;
    const from = (highestTo[cut.at - 1] ?? 0) + 1;
    if (calls.slice(cut.at).every(({ rowId }) => rowId >= from)) return { ...cut, from };
  }
  return null;
}

/** `findings` have come as far as the cut. */
export function headAt({ at, ...cut }: Chosen, calls: Call[], findings: Findings): Head {
  const { past } = findings;
  return {
    ...cut,
    open: [...new Set([...(past?.open ?? []), ...cut.open])],
    seal: sealOf(calls.slice(at, at + cut.sealed)),
    calls: (past?.calls ?? 0) + at,
    startedAt: past?.startedAt ?? calls.slice(0, at).find(({ time }) => time !== null)?.time ?? null,
    mistakes: (past?.mistakes ?? 0) + findings.mistakes.length,
    votes: votesOf(calls.slice(0, at), past),
    labels: byLabel((label) => findings[label]),
    tools: structuredClone([...findings.tools.values()]),
    usage: sumUsage(findings.usage),
  };
}
