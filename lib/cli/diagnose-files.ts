import type { Call } from "../calls/call.ts";
import { combineFragments } from "../contracts/combine.ts";
import { mergeContracts } from "../contracts/merge.ts";
import { observedFragments, schemaFragment } from "../contracts/observed.ts";
import type { Diagnosis } from "../diagnose/mistake.ts";
import { diagnoseSession, type Knowledge } from "../diagnose/session.ts";
import { type LogEvent, type ToolSchema, weightOf } from "../logs/events.ts";
import { listLogFiles } from "../logs/files.ts";
import { readLogs } from "../logs/read-ahead.ts";
import { groupBy } from "../memo.ts";
import type { Contract } from "../runtime/contract.ts";
import { note } from "./output.ts";
import { describeSkip } from "./skips.ts";
import { optimiseFor } from "./v8-flags.ts";

export interface DiagnosedFile {
  file: string;
  /** A very large file comes in several parts, counted from 0. */
  part: number;
  calls: { call: Call; diagnosis: Diagnosis }[];
  /** The log's own id for the key of one of these calls, or of its fix. */
  idOf(key: string): string | null;
}

/** What a file may weigh and still be diagnosed whole: about 7,000 calls of a transcript. */
const PART_WEIGHT = 16_000_000;
/** Calls around a part that are diagnosed with it, so that a fix is found across the seam. */
const CALLS_AFTER = 500;
const CALLS_BEFORE = 200;

/** Gathers one file's calls, and diagnoses them in parts of bounded size. */
class FileDiagnosis {
  private readonly file: string;
  private readonly given: Map<string, Contract>;
  private readonly contracts: Map<string, Contract>;
  private readonly observed = new Map<string, Contract>();
  private readonly schemas: ToolSchema[] = [];
  private before: Call[] = [];
  private after: Call[] = [];
  private fresh: Call[] = [];
  private weight = 0;
  private part = 0;

  constructor(file: string, given: Map<string, Contract>) {
    this.file = file;
    this.given = given;
    this.contracts = new Map(given);
  }

  get isFull(): boolean {
    return this.weight > PART_WEIGHT;
  }

  add(event: LogEvent): void {
    if (event.type === "schema") this.schemas.push(event.schema);
    if (event.type !== "call") return;
    this.fresh.push(event.call);
    this.weight += weightOf(event.call);
  }

  take(atEnd: boolean): DiagnosedFile {
    this.learnContracts();
    const own = [...this.after, ...this.fresh].sort((a, b) => a.position - b.position);
    const all = [...this.before, ...own];
    const diagnoses = diagnoseCalls(all, { contractOf: (tool) => this.contracts.get(tool) });
    const ids = new Map(all.map(({ key, id }) => [key, id]));
    this.after = atEnd ? [] : own.splice(-Math.min(CALLS_AFTER, Math.ceil(own.length / 4)));
    this.before = own.slice(-Math.min(CALLS_BEFORE, Math.ceil(own.length / 4)));
    [this.fresh, this.weight] = [[], 0];
    const calls = own.flatMap((call) => {
      const diagnosis = diagnoses.get(call.key);
      return diagnosis ? [{ call, diagnosis }] : [];
    });
    return { file: this.file, part: this.part++, calls, idOf: (key) => ids.get(key) ?? null };
  }

  /** What the file itself has revealed of each tool so far, under the contracts that were given. */
  private learnContracts(): void {
    const fragments = [
      ...observedFragments(this.fresh),
      ...this.schemas.splice(0).map((schema) => ({ tool: schema.tool, contract: schemaFragment(schema) })),
    ];
    for (const tool of new Set(fragments.map((fragment) => fragment.tool))) {
      const own = fragments.filter((fragment) => fragment.tool === tool).map(({ contract }) => contract);
      const observed = combineFragments(own.concat(this.observed.get(tool) ?? []));
      const stated = this.given.get(tool);
      this.observed.set(tool, observed);
      this.contracts.set(
        tool,
        stated?.form === observed.form ? mergeContracts(observed, stated) : (stated ?? observed),
      );
    }
  }
}

function diagnoseCalls(calls: Call[], knowledge: Knowledge): Map<string, Diagnosis> {
  const sessions = groupBy(calls, ({ session }) => session);
  const diagnoses = [...sessions.values()].flatMap((own) => diagnoseSession(own, knowledge));
  return new Map(diagnoses.map((found) => [found.call, found]));
}

/** Reads and diagnoses each log by itself, with no database. What is skipped is noted on stderr. */
export async function* diagnoseFiles(
  paths: string[],
  given: Map<string, Contract>,
): AsyncGenerator<DiagnosedFile> {
  const { files, skipped } = await listLogFiles(paths);
  optimiseFor(files);
  for (const skip of skipped) note(describeSkip(skip));
  let current: FileDiagnosis | undefined;
  for await (const { events } of readLogs(files)) {
    for (const event of events) {
      if (event.type === "skipped") note(describeSkip(event.skipped));
      if (event.type === "file") {
        if (current) yield current.take(true);
        current = new FileDiagnosis(event.file, given);
      }
      current?.add(event);
      if (current?.isFull) yield current.take(false);
    }
  }
  if (current) yield current.take(true);
}
