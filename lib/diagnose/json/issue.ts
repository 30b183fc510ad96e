import type { Holes, Wording } from "../wording.ts";

/** What a validator's sentence says. */
export type Says =
  "unknown_key" | "missing_key" | "wrong_type" | "bad_value" | "unknown_tool" | "duplicate_key";

export type Dialect = Wording<Says>[];

/** One complaint about a JSON input. `path` leads to the value at fault, or with `name` to its object. */
export interface Issue extends Holes {
  says: Says;
  error: string;
  allowed?: string[];
  suggestion?: string;
}
