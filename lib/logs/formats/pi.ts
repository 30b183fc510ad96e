import type { JsonObject } from "../../calls/json.ts";
import type { Result } from "../draft.ts";
import type { Format, Reader } from "../format.ts";
import { derivedSession } from "../key.ts";
import type { Ledger } from "../ledger.ts";
import { contentText, numberOf, objectOf, objectsOf, textOf, timeOf } from "../values.ts";

const EXIT_LINE = /\n{0,2}Command exited with code (-?\d{1,10})$/;
const CANCELLED = /(?:^Skipped due to queued|^Operation aborted|Command aborted$)/;

function resultOf(message: JsonObject): Result {
  const text = contentText(message.content);
  if (message.isError !== true) return { status: "ok", output: text };
  const [line = "", code] = EXIT_LINE.exec(text.slice(-60)) ?? [];
  const output = text.slice(0, text.length - line.length);
  return { status: CANCELLED.test(text) ? "cancelled" : "failed", output, exitCode: numberOf(code) };
}

function openPi(ledger: Ledger): Reader {
  let session: string | null = null;
  let project: string | null = null;
  return {
    read(record: JsonObject): void {
      if (record.type === "session") [session, project] = [textOf(record.id), textOf(record.cwd)];
      const message = objectOf(record.message);
      const time = timeOf(record.timestamp ?? message.timestamp);
      if (message.role === "toolResult")
        ledger.result(textOf(message.toolCallId), { ...resultOf(message), time });
      const batch = textOf(record.id ?? record.timestamp);
      for (const block of objectsOf(message.content).filter(({ type }) => type === "toolCall")) {
        session ??= derivedSession(block);
        const call = { id: textOf(block.id), name: textOf(block.name), input: block.arguments ?? {} };
        ledger.call({ ...call, session, batch, time, harness: "pi", model: textOf(message.model), project });
        ledger.tokens(batch, numberOf(objectOf(message.usage).output));
      }
    },
  };
}

export const pi: Format = {
  name: "pi",
  detect: (record) =>
    (record.type === "session" && "cwd" in record && "id" in record) ||
    (record.type === "message" && "stopReason" in objectOf(record.message)),
  open: openPi,
};
