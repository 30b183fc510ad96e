import type { JsonObject } from "../../calls/json.ts";
import type { Draft, Result } from "../draft.ts";
import type { Format, Reader } from "../format.ts";
import { derivedSession, localCallKey } from "../key.ts";
import type { Ledger } from "../ledger.ts";
import { contentText, numberOf, objectOf, objectsOf, textOf, timeOf } from "../values.ts";
import { withoutEchoes } from "./nested.ts";

const EXIT_LINE = /\n{0,2}Command exited with code (-?\d{1,10})$/;
const CANCELLED = /(?:^Skipped due to queued|^Operation aborted|Command aborted$)/;

function resultOf(message: JsonObject): Result {
  const text = contentText(message.content);
  if (message.isError !== true) return { status: "ok", output: text };
  const [line = "", code] = EXIT_LINE.exec(text.slice(-60)) ?? [];
  const output = text.slice(0, text.length - line.length);
  return { status: CANCELLED.test(text) ? "cancelled" : "failed", output, exitCode: numberOf(code) };
}

/** Of a call that a script made, only an error's text is recorded. */
function nestedResult({ status, error, durationMs }: JsonObject): Result | null {
  if (status !== "ok" && status !== "error") return null;
  return {
    ...resultOf({ content: error ?? "", isError: status === "error" }),
    durationMs: numberOf(durationMs),
  };
}

function openPi(ledger: Ledger): Reader {
  let session: string | null = null;
  let project: string | null = null;
  let reply: Omit<Draft, "id" | "name" | "input"> | null = null;

  function readResult(message: JsonObject, time: number | null): void {
    const nested = objectsOf(objectOf(message.nestedCalls).calls);
    const errors = nested.flatMap((call) => nestedResult(call)?.output ?? []);
    const result = resultOf(message);
    const output = withoutEchoes(result.output, errors);
    const script = ledger.result(textOf(message.toolCallId), { ...result, output, time });
    if (!script || !reply) return;
    for (const [index, call] of nested.entries()) {
      const target = { id: textOf(call.id), name: textOf(call.name), input: call.arguments ?? null };
      ledger.call({ ...reply, ...target, key: localCallKey([script, index]) }, nestedResult(call));
    }
  }

  return {
    read(record: JsonObject): void {
      if (record.type === "session") [session, project] = [textOf(record.id), textOf(record.cwd)];
      const message = objectOf(record.message);
      const time = timeOf(record.timestamp ?? message.timestamp);
      if (message.role === "toolResult") readResult(message, time);
      const batch = textOf(record.id ?? record.timestamp);
      for (const block of objectsOf(message.content).filter(({ type }) => type === "toolCall")) {
        session ??= derivedSession(block);
        const call = { id: textOf(block.id), name: textOf(block.name), input: block.arguments ?? {} };
        reply = { session, batch, time, harness: "pi", model: textOf(message.model), project };
        ledger.call({ ...call, ...reply });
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
