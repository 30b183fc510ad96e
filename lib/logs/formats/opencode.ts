import type { JsonObject } from "../../calls/json.ts";
import type { Result } from "../draft.ts";
import type { Format } from "../format.ts";
import { derivedSession } from "../key.ts";
import type { Ledger } from "../ledger.ts";
import { contentText, numberOf, objectOf, objectsOf, textOf, timeOf } from "../values.ts";

const CANCELLED = /^(?:Error: )?(?:The user (?:rejected|dismissed)|Tool execution aborted)/;

/** A failed command is `completed`, with its exit code in the metadata. */
function resultOf(state: JsonObject): Result | null {
  if (state.status !== "completed" && state.status !== "error") return null;
  const output = contentText(state.error ?? state.output);
  const exitCode = numberOf(objectOf(state.metadata).exit);
  const time = timeOf(objectOf(state.time).end);
  if (state.status === "error")
    return { status: CANCELLED.test(output) ? "cancelled" : "failed", output, time };
  return { status: exitCode ? "failed" : "ok", output, exitCode, time };
}

function readExport(ledger: Ledger, record: JsonObject): void {
  const header = objectOf(record.info);
  const messages = objectsOf(record.messages);
  const session = textOf(header.id) ?? derivedSession(messages[0] ?? null);
  for (const message of messages) {
    const info = objectOf(message.info);
    const batch = textOf(info.id);
    for (const part of objectsOf(message.parts).filter(({ type }) => type === "tool")) {
      const state = objectOf(part.state);
      const input = objectOf(state.input);
      // A call that fits no tool is handed to one named `invalid`, which succeeds.
      const refused = part.tool === "invalid" && textOf(input.tool);
      const draft = {
        id: textOf(part.callID),
        name: refused || textOf(part.tool),
        input: refused ? {} : (state.input ?? {}),
        session,
        batch,
        time: timeOf(objectOf(state.time).start ?? objectOf(info.time).created),
        harness: "opencode",
        harnessVersion: textOf(header.version),
        model: textOf(info.modelID),
        project: textOf(objectOf(info.path).cwd ?? header.directory),
      };
      ledger.call(draft, refused ? { status: "failed", output: contentText(input.error) } : resultOf(state));
    }
    ledger.tokens(batch, numberOf(objectOf(info.tokens).output));
  }
}

export const opencode: Format = {
  name: "opencode",
  detect: (record) => "info" in record && objectsOf(record.messages).some((message) => "parts" in message),
  open: (ledger) => ({ read: (record) => readExport(ledger, record) }),
};
