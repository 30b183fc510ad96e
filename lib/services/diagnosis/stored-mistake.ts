import type { MistakeEvidence } from "../../rules/evidence.ts";

/** What `mistakes.detail` holds. The rest are columns, since they can change. */
export interface StoredMistake extends Omit<MistakeEvidence, "pattern" | "session" | "causedBy"> {
  /** `error` is the tool's own text. Otherwise the words are Sancho's, and must be shown as such. */
  printed?: boolean;
}

/** Whether every line of `error` stands in `output`, bar the mark of a cut. */
export const isPrinted = (error: string, output: string): boolean =>
  error.split(/[\n…]/).every((line) => output.includes(line.trim()));
