import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ageMs, readIfThere } from "./files.ts";
import { spoolFolder } from "./spool-files.ts";

const STALE_MS = 20_000;

const lockOf = (home: string): string => join(spoolFolder(home), "sender.lock");

function holderIsGone(lock: string): boolean {
  if (ageMs(lock) > STALE_MS) return true;
  const pid = Number(readIfThere(lock));
  try {
    // The lock is empty while its sender starts.
    if (pid > 0) process.kill(pid, 0);
    return false;
  } catch {
    return true;
  }
}

/** So that a burst of calls starts one sender. Two at once would only repeat some records. */
export function claimSender(home: string): boolean {
  const lock = lockOf(home);
  try {
    writeFileSync(lock, "", { flag: "wx" });
  } catch {
    if (!holderIsGone(lock)) return false;
    writeFileSync(lock, "");
  }
  return true;
}

export const holdSender = (home: string): void => writeFileSync(lockOf(home), String(process.pid));

export const releaseSender = (home: string): void => rmSync(lockOf(home), { force: true });
