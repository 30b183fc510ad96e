import type { Verdict } from "./decision.ts";
import { decisionTag } from "./record.ts";

/** The one line for stderr; null when the call passed, or only silent rules changed it. */
export function noteLine({ outcome, notes, message, release }: Verdict, id: string): string | null {
  if (outcome !== "reject" && notes.length === 0) return null;
  const text = outcome === "reject" ? `rejected: ${message}` : `assumed ${notes.join("; ")}`;
  return `sancho: ${text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ")} ${decisionTag(release, id)}`;
}
