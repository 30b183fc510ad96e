import { readFile, rm } from "node:fs/promises";
import { parseJson } from "../calls/json.ts";
import type { DecisionRecord } from "../runtime/record.ts";
import { decisionRecordSchema } from "./record-schema.ts";
import { seal, sealedSegments } from "./spool-files.ts";

const BATCH = 500;

type Send = (records: DecisionRecord[]) => Promise<void>;

async function readSegment(path: string): Promise<DecisionRecord[]> {
  const text = await readFile(path, "utf8").catch((error: NodeJS.ErrnoException) => {
    // Another drain has taken it.
    if (error.code === "ENOENT") return "";
    throw error;
  });
  return text.split("\n").flatMap((line) => decisionRecordSchema.safeParse(parseJson(line)).data ?? []);
}

async function sendSealed(home: string, send: Send): Promise<number> {
  let sent = 0;
  for (const path of sealedSegments(home)) {
    const records = await readSegment(path);
    for (let at = 0; at < records.length; at += BATCH) await send(records.slice(at, at + BATCH));
    await rm(path, { force: true });
    sent += records.length;
  }
  return sent;
}

/**
 * Hands the spooled decisions to `send`, at most 500 at a time, and returns their number. If `send` throws, so
 * does this, and nothing is lost. A record may come twice: the receiver goes by its id.
 */
export async function drainSpool(home: string, send: Send): Promise<number> {
  // Sealing only after the backlog has gone keeps an outage from splitting the spool into tiny segments.
  const backlog = await sendSealed(home, send);
  seal(home);
  return backlog + (await sendSealed(home, send));
}
