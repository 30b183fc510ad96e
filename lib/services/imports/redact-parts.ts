import type { Json } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { createRedactor } from "../../logs/redact.ts";
import { marksOfCall, redactCalls, textsOf, withoutEchoes } from "../../logs/redact-call.ts";
import { learnEchoes } from "../redaction/echoes.ts";
import { safeKeys } from "../redaction/keys.ts";
import { readSettings } from "../settings/settings.ts";
import type { Part } from "./append.ts";

/** The sender has redacted them, but the promise is the server's to keep, whoever sends. */
export async function redactParts(db: Db, parts: Part[]): Promise<Part[]> {
  const redact = createRedactor((await readSettings(db)).redactTerms);
  const within = <Value>(value: Value): Value => redact.json(value as Json) as Value;
  return parts.map((part) => ({
    ...part,
    name: redact.label(part.name),
    end: within(part.end),
    schemas: part.schemas.map(within),
    calls: redactCalls(part.calls, redact),
  }));
}

/**
 * Does what a reader cannot: it takes out the secrets that a session's other files and batches have shown, and
 * replaces keys that digest a secret. What arrives live has its import for a source.
 */
export async function withinSessions(db: Db, parts: Part[], importId: string): Promise<Part[]> {
  const sourceOf = (part: Part): string | null => (part.source === importId ? null : part.source);
  const redactor = await learnEchoes(
    db,
    parts.flatMap((part) =>
      part.calls.map((call) => ({
        session: call.session,
        source: sourceOf(part),
        texts: () => textsOf(call),
        marks: marksOfCall(call),
      })),
    ),
  );
  const arrivals = parts.map((part) => ({
    part,
    source: sourceOf(part),
    calls: redactor ? part.calls.map((call) => withoutEchoes(call, redactor.of(call.session))) : part.calls,
  }));
  const keys = await safeKeys(db, arrivals);
  return arrivals.map(({ part, calls }) => ({
    ...part,
    calls: keys.size > 0 ? calls.map((call) => ({ ...call, key: keys.get(call.key) ?? call.key })) : calls,
  }));
}
