import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../errors.ts";
import type { DecisionRecord } from "../runtime/record.ts";
import { claimSender, holdSender, releaseSender } from "./sender-lock.ts";
import { drainSpool } from "./spool.ts";
import { openBytes, spoolFolder } from "./spool-files.ts";

const PAUSE_MS = 700;
const MAX_FAILURES = 4;

async function post(decisions: DecisionRecord[]): Promise<void> {
  const { SANCHO_URL = "", SANCHO_TOKEN } = process.env;
  const response = await fetch(`${SANCHO_URL.replace(/\/$/, "")}/api/v1/decisions`, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      ...(SANCHO_TOKEN && { authorization: `Bearer ${SANCHO_TOKEN}` }),
    },
    body: JSON.stringify({ decisions }),
    // A redirect to a sign-in page would answer 200 and lose the batch.
    redirect: "error",
    signal: AbortSignal.timeout(10_000),
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`The dashboard answered ${response.status}.`);
}

/** Sends until the calls stop coming. After a few failures it leaves the spool to the next call's sender. */
export async function sendSpool(home: string): Promise<void> {
  const errorFile = join(spoolFolder(home), "last-error.txt");
  for (let failures = 0; ; ) {
    holdSender(home);
    const waiting = openBytes(home);
    const sent = await drainSpool(home, (records) => {
      holdSender(home);
      return post(records);
    }).catch((error: Error) => {
      // Nobody reads the stderr of a background process.
      writeFileSync(errorFile, `${new Date().toISOString()} ${messageOf(error.cause ?? error)}\n`);
      return null;
    });
    if (sent) rmSync(errorFile, { force: true });
    failures = sent === null ? failures + 1 : 0;
    if (sent === 0 || failures >= MAX_FAILURES) {
      // A call that found the lock taken counts on this sender, so look once more after letting go.
      releaseSender(home);
      const arrived = sent === 0 ? openBytes(home) > 0 : openBytes(home) !== waiting;
      if (!arrived || !claimSender(home)) return;
    }
    await sleep(PAUSE_MS);
  }
}
