import type { MistakeEvidence } from "../../rules/evidence.ts";

/** What `mistakes.detail` holds. The rest are columns, since they can change. */
export type StoredMistake = Omit<MistakeEvidence, "pattern" | "session" | "causedBy">;
