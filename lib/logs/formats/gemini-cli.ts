import type { JsonObject } from "../../calls/json.ts";
import type { Result } from "../draft.ts";
import type { Format, Reader } from "../format.ts";
import { derivedSession } from "../key.ts";
import type { Ledger } from "../ledger.ts";
import { contentText, numberOf, objectOf, objectsOf, textOf, timeOf } from "../values.ts";

const TRAILER = /^(?:Error|Exit Code|Signal|Background PIDs|Process Group PGID): /;
const [OPEN, CLOSE] = ["<untrusted_context>", "</untrusted_context>"];

/** Newer versions wrap what a tool returns, and may add words of their own after it. */
function unwrapped(text: string): string {
  if (!text.startsWith(OPEN)) return text;
  const end = text.lastIndexOf(CLOSE);
  const inner = text.slice(OPEN.length, end < 0 ? undefined : end);
  return inner.replaceAll(`\n${CLOSE}\n${OPEN}`, "").replace(/^\n|\n$/g, "");
}

/** A failed command is still a `success`: the exit code is among the labelled lines after its output. */
function shellResult(text: string): Result {
  const start = text.startsWith("Command: ") ? text.indexOf("\nOutput: ") + 1 : 0;
  const lines = text
    .slice(start)
    .replace(/^Output: (?:\(empty\))?/, "")
    .trimEnd()
    .split("\n");
  const trailer: string[] = [];
  while (trailer.length < 5 && TRAILER.test(lines.at(-1) ?? "")) trailer.push(lines.pop() ?? "");
  const exitCode = numberOf(
    trailer.find((line) => line.startsWith("Exit Code: "))?.slice("Exit Code: ".length),
  );
  const faults = trailer.filter((line) => /^(?:Error|Signal): (?!\(none\)|0$)/.test(line));
  const failed = exitCode === null ? faults.length > 0 : exitCode !== 0;
  return { status: failed ? "failed" : "ok", exitCode, output: [...lines, ...faults].join("\n") };
}

function resultOf(call: JsonObject): Result | null {
  const response = objectOf(objectOf(objectsOf(call.result)[0]?.functionResponse).response);
  const output = unwrapped(contentText(response.error ?? response.output ?? call.resultDisplay));
  if (call.status === "cancelled") return { status: "cancelled", output };
  if (call.status === "error") return { status: "failed", output };
  if (call.status !== "success") return null;
  return call.name === "run_shell_command" ? shellResult(output) : { status: "ok", output };
}

function openGemini(ledger: Ledger): Reader {
  let session: string | null = null;
  let project: string | null = null;

  function readMessage(message: JsonObject): void {
    const batch = textOf(message.id);
    for (const call of objectsOf(message.toolCalls)) {
      session ??= derivedSession(message.id ?? call.id);
      const server = /\(([^()]{1,100}) MCP Server\)$/.exec(textOf(call.displayName) ?? "")?.[1] ?? null;
      const full = textOf(call.name) ?? "";
      const prefix = [`mcp_${server}_`, `${server}__`].find((each) => server && full.startsWith(each));
      const time = timeOf(call.timestamp ?? message.timestamp);
      const target = {
        id: textOf(call.id),
        server,
        name: full.slice(prefix?.length),
        input: call.args ?? {},
      };
      const model = textOf(message.model);
      ledger.call({ ...target, session, batch, time, harness: "gemini-cli", model, project }, resultOf(call));
    }
    ledger.tokens(batch, numberOf(objectOf(message.tokens).output));
  }

  return {
    // `$rewindTo` is passed over: the calls that it hides did happen.
    read(record: JsonObject): void {
      const fields = objectOf(record.$set ?? record);
      session = textOf(record.sessionId) ?? session;
      project = textOf(fields.projectHash)?.slice(0, 12) ?? project;
      for (const message of [record, ...objectsOf(fields.messages)]) readMessage(message);
    },
  };
}

export const geminiCli: Format = {
  name: "gemini-cli",
  detect: (record) => ("sessionId" in record && "projectHash" in record) || record.type === "gemini",
  open: openGemini,
};
