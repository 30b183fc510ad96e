import type { Call } from "../calls/call.ts";
import { mergeContracts } from "../contracts/merge.ts";
import { combineFragments, observedFragments, schemaFragment } from "../contracts/observed.ts";
import type { Diagnosis } from "../diagnose/mistake.ts";
import { diagnoseSession } from "../diagnose/session.ts";
import type { ToolSchema } from "../logs/events.ts";
import { listLogFiles } from "../logs/files.ts";
import { readLog } from "../logs/read.ts";
import type { Contract } from "../runtime/contract.ts";
import { note } from "./output.ts";
import { describeSkip } from "./skips.ts";

export interface DiagnosedFile {
  file: string;
  calls: { call: Call; diagnosis: Diagnosis }[];
}

interface ReadFile {
  file: string;
  calls: Call[];
  schemas: ToolSchema[];
}

/** What the file itself reveals of each tool, under the contracts that were given. */
function contractsOf(
  { calls, schemas }: ReadFile,
  given: Map<string, Contract>,
): (tool: string) => Contract | undefined {
  const fragments = [
    ...observedFragments(calls),
    ...schemas.map((schema) => ({ tool: schema.tool, contract: schemaFragment(schema) })),
  ];
  const contracts = new Map(given);
  for (const tool of new Set(fragments.map((fragment) => fragment.tool))) {
    const observed = combineFragments(
      fragments.filter((fragment) => fragment.tool === tool).map(({ contract }) => contract),
    );
    const stated = given.get(tool);
    contracts.set(
      tool,
      stated?.form === observed.form ? mergeContracts(observed, stated) : (stated ?? observed),
    );
  }
  return (tool) => contracts.get(tool);
}

function diagnoseFile(read: ReadFile, given: Map<string, Contract>): DiagnosedFile {
  const knowledge = { contractOf: contractsOf(read, given) };
  const sessions = new Map<string, Call[]>();
  for (const call of read.calls)
    if (!sessions.get(call.session)?.push(call)) sessions.set(call.session, [call]);
  const diagnoses = new Map(
    [...sessions.values()]
      .flatMap((calls) => diagnoseSession(calls, knowledge))
      .map((found) => [found.call, found]),
  );
  const calls = read.calls
    .sort((a, b) => a.position - b.position)
    .flatMap((call) => {
      const diagnosis = diagnoses.get(call.key);
      return diagnosis ? [{ call, diagnosis }] : [];
    });
  return { file: read.file, calls };
}

/** Reads and diagnoses each log by itself, with no database. What is skipped is noted on stderr. */
export async function* diagnoseFiles(
  paths: string[],
  given: Map<string, Contract>,
): AsyncGenerator<DiagnosedFile> {
  const { files, skipped } = await listLogFiles(paths);
  for (const skip of skipped) note(describeSkip(skip));
  for (const { path } of files) {
    let current: ReadFile | undefined;
    for await (const events of readLog(path, {})) {
      for (const event of events) {
        if (event.type === "file") {
          if (current) yield diagnoseFile(current, given);
          current = { file: event.file, calls: [], schemas: [] };
        }
        if (event.type === "call") current?.calls.push(event.call);
        if (event.type === "schema") current?.schemas.push(event.schema);
        if (event.type === "skipped") note(describeSkip(event.skipped));
      }
    }
    if (current) yield diagnoseFile(current, given);
  }
}
