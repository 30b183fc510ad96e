import type { JsonObject } from "../calls/json.ts";
import type { Ledger } from "./ledger.ts";

/** Reads the records of one file, in order. A `SanchoError` that it throws skips that record alone. */
export interface Reader {
  read(record: JsonObject): void;
  /** A top-level list, or the file, has ended. */
  end?(): void;
}

export interface Format {
  name: string;
  /** Whether a record shows the file to be in this format. Records are offered until a format says so. */
  detect(record: JsonObject): boolean;
  /** Whether a long line holds nothing that the reader needs, so that parsing it can be saved. */
  ignores?(line: Buffer): boolean;
  /** Whether other records hold its calls again with nothing to match them by, so that they are no sign of a loss. */
  repeatsCalls?: boolean;
  open(ledger: Ledger): Reader;
}
