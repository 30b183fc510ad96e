import type { Json } from "../../calls/json.ts";
import type { Db } from "../../db/db.ts";
import { createRedactor } from "../../logs/redact.ts";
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
    calls: part.calls.map((call) => ({
      ...call,
      project: call.project && redact.text(call.project),
      commands: call.commands.map((command) => redact.text(command)),
      input: redact.json(call.input),
      output: redact.text(call.output),
      fields: call.fields && {
        paths: Object.fromEntries(
          Object.entries(call.fields.paths).map(([path, own]) => [redact.text(path), own]),
        ),
        sample: redact.json(call.fields.sample),
      },
    })),
  }));
}
