import type { Verdict } from "./decision.ts";
import { decisionTag } from "./record.ts";

/** With the separators of lines. Unicode's own class would take half a millisecond to compile. */
const CONTROLS = /[^ -~\xa0-\u2027\u202a-\uffff]+/g;

/** The one line for stderr; null when the call passed, or only silent rules changed it. */
export function noteLine({ outcome, notes, message, release }: Verdict, id: string): string | null {
  if (outcome !== "reject" && notes.length === 0) return null;
  const text = outcome === "reject" ? `rejected: ${message}` : `assumed ${notes.join("; ")}`;
  return `sancho: ${text.search(CONTROLS) < 0 ? text : text.replace(CONTROLS, " ")} ${decisionTag(release, id)}`;
}
