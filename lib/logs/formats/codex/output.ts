import { isObject, type Json, parseJson } from "../../../calls/json.ts";
import type { Result } from "../../draft.ts";
import { contentText, numberOf, objectOf } from "../../values.ts";

export interface CodexOutput extends Result {
  /** The process or cell that is still running, which later polls name. */
  running?: string;
}

const HEADER_START = /^(?:Command: |Chunk ID: |Wall time|Exit code: |Script (?:completed|failed|running))/;
const REFUSED =
  /^(?:apply_patch verification failed|failed to parse function arguments|\w{1,40}(?: \w{1,20})? failed(?::| for)|tool call (?:error|failed)|unsupported (?:custom tool )?call|failed in sandbox|execution error|err: )/;
const CANCELLED = /^(?:Wall time: .{1,30}\n)?(?:aborted|(?:exec command|patch) rejected by user)/;

const exited = (exitCode: number, output: string, size?: number): Result => ({
  status: exitCode ? "failed" : "ok",
  exitCode,
  output,
  size,
});

/** A script shows an exit code only by printing a command's whole result, as a line of JSON. */
function printedResults(text: string): CodexOutput {
  const result: CodexOutput = { status: "ok", output: text };
  if (!text.includes('"output":')) return result;
  const lines = text.split("\n").map((line) => {
    const { output, exit_code, session_id } = objectOf(line.startsWith('{"') ? parseJson(line) : null);
    if (typeof output !== "string" || typeof (exit_code ?? session_id) !== "number") return line;
    if (typeof exit_code === "number") result.exitCode ||= exit_code;
    else result.running = `session ${session_id}`;
    return output;
  });
  return { ...result, status: result.exitCode ? "failed" : "ok", output: lines.join("\n") };
}

/** The status is read from the header alone: the output below it may quote another. */
function readHeaded(text: string): CodexOutput | null {
  const from = text.startsWith("Command: ") ? Math.max(0, text.indexOf("\nChunk ID: ")) : 0;
  const end = HEADER_START.test(text) ? text.indexOf("\nOutput:", from) : -1;
  if (end < 0) return null;
  const header = text.slice(from, end);
  const output = text.slice(end + "\nOutput:".length).replace(/^\n{1,2}/, "");
  const code = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(header)?.[1];
  const running = /^(?:Process|Script) running with (session|cell) ID (\S+)/m.exec(header);
  const tokens = Number(/^Original token count: (\d+)/m.exec(header)?.[1] ?? 0);
  // Codex cuts long output, and counts four characters to a token.
  const size = tokens * 4 > output.length + 1000 ? tokens * 4 : undefined;
  if (code) return exited(Number(code), output, size);
  if (running) return { status: "ok", output, size, running: `${running[1]} ${running[2]}` };
  const printed = header.startsWith("Script") ? printedResults(output) : { status: "ok" as const, output };
  return { ...printed, status: header.startsWith("Script failed") ? "failed" : printed.status, size };
}

/** Outputs have no error flag, and each tool shows its outcome in its own way. */
export function codexOutput(value: Json | undefined): CodexOutput {
  const text = contentText(isObject(value) ? (value.content ?? value) : value);
  const headed = readHeaded(text);
  if (headed) return headed;
  const body = objectOf(text.startsWith('{"') ? parseJson(text) : null);
  const code = numberOf(objectOf(body.metadata).exit_code);
  if (code !== null) return exited(code, contentText(body.output));
  if (CANCELLED.test(text)) return { status: "cancelled", output: text };
  const failed = REFUSED.test(text) || body.isError === true || objectOf(value).success === false;
  const sandboxed = /^failed in sandbox[^\n]{0,500}?exit code: (\d+)/.exec(text)?.[1];
  return { status: failed ? "failed" : "ok", output: text, exitCode: numberOf(sandboxed) };
}
