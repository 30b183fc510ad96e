import { readFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "vitest";
import { readAll } from "../testing/read-logs.ts";
import { hasShared, sharedPath } from "../testing/shared.ts";
import { readOwnCalls } from "./own-calls.ts";

const linesOf = (...path) =>
  readFileSync(sharedPath(...path), "utf8")
    .split("\n")
    .filter(Boolean);
const files = new Map();
const read = (file) => files.get(file) ?? files.set(file, readAll(sharedPath("logs", file))).get(file);

describe.skipIf(!hasShared)("the logs in ../shared", { timeout: 120_000 }, () => {
  test("each file gives the calls and broken lines of counts.tsv", async () => {
    for (const row of linesOf("logs", "counts.tsv").slice(1)) {
      const [file, own, nested, , broken] = row.split("\t");
      const { calls, skipped } = await read(file);
      expect(new Set(calls.map((call) => call.key)).size, file).toBe(Number(own) + Number(nested));
      if (broken) expect(skipped, file).toHaveLength(Number(broken));
    }
  });

  test("the token of every labelled mistake survives trimming", async () => {
    const lost = [];
    for (const label of linesOf("logs", "labels.jsonl").map((line) => JSON.parse(line))) {
      if (!label.mistake || !label.token || !label.error.includes(label.token)) continue;
      const calls = (await read(label.file)).calls.filter((call) => call.id === label.call_id);
      if (!calls.some((call) => call.output.includes(label.token)))
        lost.push([label.file, label.call_id, label.token]);
    }
    expect(lost).toEqual([]);
  });

  test("every dialect's mistake keeps its token and the allowed values", () => {
    for (const line of linesOf("dialects", "cases.jsonl")) {
      const { id, call, output, exitCode, expect: diagnosis } = JSON.parse(line);
      const [kept] = readOwnCalls([{ ...call, output, exitCode, isError: exitCode === null }]).calls;
      const printed = stripVTControlCharacters(output);
      if (diagnosis.mistake && exitCode !== 0) expect(kept.output, id).toBe(printed);
      for (const word of [diagnosis.token, ...(diagnosis.allowed ?? [])]) {
        if (word && printed.includes(word)) expect(kept.output, id).toContain(word);
      }
    }
  });
});
