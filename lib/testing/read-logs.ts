import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readLog } from "../logs/read.ts";

export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** Everything that reading a file yields, by kind. */
export async function readAll(path, options = {}) {
  const events = [];
  for await (const batch of readLog(path, options)) for (const event of batch) events.push(event);
  const pick = (type, field) => events.filter((event) => event.type === type).map((event) => event[field]);
  return {
    formats: pick("file", "format"),
    calls: pick("call", "call").sort((a, b) => a.position - b.position),
    schemas: pick("schema", "schema"),
    skipped: pick("skipped", "skipped"),
  };
}

/** Reads text or bytes as a log, or a list of records as JSON Lines. */
export async function readContent(content, options = {}) {
  const folder = mkdtempSync(join(tmpdir(), "sancho-log-"));
  try {
    writeFileSync(join(folder, "log"), Array.isArray(content) ? jsonl(content) : content);
    return await readAll(join(folder, "log"), { name: "log", ...options });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
