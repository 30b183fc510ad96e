import { setFlagsFromString } from "node:v8";
import type { Invocation } from "../../calls/invocation.ts";
import { readContract } from "../../contracts/read.ts";
import { SanchoError } from "../../errors.ts";
import { plural } from "../../plural.ts";
import type { Contract } from "../../runtime/contract.ts";
import { type DiagnosedFile, diagnoseFiles } from "../diagnose-files.ts";
import { plain, readText, write } from "../output.ts";

function givenContracts(entries: string[]): Map<string, Contract> {
  const paths = new Map<string, string[]>();
  for (const entry of entries) {
    const [, tool, path] = /^([^=]+)=(.+)$/s.exec(entry) ?? [];
    if (!tool || !path) throw new SanchoError("usage", `--contract takes TOOL=FILE, not ${entry}.`);
    paths.set(tool, [...(paths.get(tool) ?? []), path]);
  }
  const read = (name: string) => ({ name, text: readText(name) });
  return new Map([...paths].map(([tool, names]) => [tool, readContract(tool, names.map(read))]));
}

const toolOf = (invocation: Invocation): string =>
  "argv" in invocation ? invocation.tool : `${invocation.tool}/${invocation.name}`;

function linesOf({ file, calls, idOf }: DiagnosedFile) {
  return calls.map(({ call, diagnosis }) => ({
    file,
    session: call.session,
    id: call.id,
    tool: toolOf(diagnosis.main),
    status: call.status,
    mistakes: diagnosis.mistakes.map(({ kind, token, param, allowed, suggestion }) => ({
      kind,
      token,
      param,
      allowed,
      suggestion,
    })),
    fixedBy: idOf(diagnosis.mistakes.find((mistake) => mistake.fix)?.fix?.call ?? ""),
  }));
}

function describe(line: ReturnType<typeof linesOf>[number]): string[] {
  const fix = line.fixedBy ? `, fixed by ${line.fixedBy}` : "";
  return line.mistakes.map(({ kind, token }) =>
    plain(`${line.file} ${line.id ?? ""}: ${line.tool}: ${kind} ${token ?? ""}${fix}`),
  );
}

export async function inspectCommand(
  paths: string[],
  options: { json?: boolean; contract?: string[] },
): Promise<void> {
  // V8 otherwise lets garbage grow to three times what is live, which only a long run reaches.
  setFlagsFromString("--heap-growing-percent=50");
  const totals = { files: 0, calls: 0, mistakes: 0 };
  for await (const diagnosed of diagnoseFiles(paths, givenContracts(options.contract ?? []))) {
    const lines = linesOf(diagnosed);
    if (diagnosed.part === 0) totals.files += 1;
    totals.calls += lines.length;
    totals.mistakes += lines.reduce((sum, line) => sum + line.mistakes.length, 0);
    const texts = options.json ? lines.map((line) => JSON.stringify(line)) : lines.flatMap(describe);
    if (texts.length > 0) await write(`${texts.join("\n")}\n`);
  }
  if (totals.files === 0) process.exitCode = 1;
  else if (!options.json)
    await write(
      `${plural(totals.mistakes, "mistake")} in ${plural(totals.calls, "call")}, from ${plural(totals.files, "file")}.\n`,
    );
}
