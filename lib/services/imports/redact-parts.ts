import type { Json } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { createRedactor } from "../../logs/redact.ts";
import { redactCalls } from "../../logs/redact-call.ts";
import { readSettings } from "../settings/settings.ts";
import type { Part } from "./append.ts";

/** The sender has redacted them, but the promise is the server's to keep, whoever sends. */
export async function redactParts(db: Db, parts: Part[]): Promise<Part[]> {
  const redact = createRedactor((await readSettings(db)).redactTerms);
  const within = <Value>(value: Value): Value => redact.json(value as Json) as Value;
  return parts.map((part) => ({
    ...part,
    name: redact.text(part.name),
    end: within(part.end),
    schemas: part.schemas.map(within),
    calls: redactCalls(part.calls, redact),
  }));
}
