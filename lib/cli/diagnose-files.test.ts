import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { jsonl } from "../testing/read-logs.ts";
import { diagnoseFiles } from "./diagnose-files.ts";

test("a large file comes in parts, in order, and no seam parts a mistake from its fix", async () => {
  const folder = mkdtempSync(join(tmpdir(), "sancho-parts-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  // Long commands make a few calls weigh much. Two sessions take turns, so that a seam falls inside a pair.
  const padding = `# ${"a ".repeat(15_000)}`;
  const records = Array.from({ length: 240 }, (_, n) => ({
    session: `s${n % 2}`,
    id: `c${n}`,
    command: `desk list ${n % 4 < 2 ? "--stat" : "--state"} open ${padding}`,
    exitCode: n % 4 < 2 ? 2 : 0,
    output: n % 4 < 2 ? "unknown flag: --stat" : "",
  }));
  writeFileSync(join(folder, "a"), jsonl(records));
  // Together the files are large enough to be read in a thread.
  writeFileSync(join(folder, "b"), jsonl([{ id: "last", command: "ls", output: "a\n".repeat(1e6) }]));

  const parts = [];
  for await (const part of diagnoseFiles([folder], new Map())) parts.push(part);
  expect(parts.map(({ part }) => part)).toEqual([0, 1, 0]);
  const fixes = parts.flatMap(({ calls, idOf }) =>
    calls.map(({ call, diagnosis }) => [call.id, idOf(diagnosis.mistakes[0]?.fix?.call ?? "")]),
  );
  expect(fixes).toEqual([
    ...records.map(({ id }, n) => [id, n % 4 < 2 ? `c${n + 2}` : null]),
    ["last", null],
  ]);
}, 60_000);
