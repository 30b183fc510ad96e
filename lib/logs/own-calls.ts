import type { Call } from "../calls/call.ts";
import { isObject } from "../calls/json.ts";
import { reasonFor } from "./file-reader.ts";
import { openOwnCalls } from "./formats/sancho.ts";
import { Ledger } from "./ledger.ts";

export interface OwnCalls {
  calls: Call[];
  skipped: { index: number; reason: string }[];
}

/** Reads a batch in Sancho's own format. The same records give the same keys, so a batch may be sent again. */
export function readOwnCalls(records: unknown[], options: { terms?: string[] } = {}): OwnCalls {
  const ledger = new Ledger(options.terms);
  const reader = openOwnCalls(ledger, "api");
  const skipped: OwnCalls["skipped"] = [];
  for (const [index, record] of records.entries()) {
    try {
      if (isObject(record)) reader.read(record);
      else skipped.push({ index, reason: "A call must be a JSON object." });
    } catch (error) {
      skipped.push({ index, reason: reasonFor(error) });
    }
  }
  return { calls: ledger.take(true).calls, skipped };
}
