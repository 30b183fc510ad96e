import { flushDecisions } from "../recorder.ts";
import { say } from "../stderr.ts";
import type { GuardContext } from "./context.ts";

const TAIL = 16_000;

/** Keeps the end of what the program writes to stderr, for hints and the record. */
function watchStderr(): () => string {
  let tail = "";
  const write = process.stderr.write.bind(process.stderr) as (...args: unknown[]) => boolean;
  process.stderr.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    tail += typeof chunk === "string" ? chunk : Buffer.from(chunk).toString();
    // From the start of a word, since half a secret would get past the redactor.
    if (tail.length > 2 * TAIL) tail = tail.slice(-TAIL).replace(/^\S*/, "");
    return write(chunk, ...rest);
  };
  return () => tail;
}

export function guardArgv(context: GuardContext, tool: string, args: readonly string[]): string[] {
  const ruling = context.rule({ argv: [tool, ...args] });
  if (!ruling) return [...args];
  if (ruling.note) say(ruling.note);
  if (ruling.decision.outcome === "reject") {
    ruling.close();
    process.exit(1);
  }
  const output = watchStderr();
  process.once("exit", (exitCode) => {
    const remark = ruling.close(
      exitCode === 0 ? { status: "ok", exitCode } : { status: "failed", exitCode, output: output() },
    );
    if (remark) say(remark);
    flushDecisions();
  });
  return ruling.decision.argv.slice(1);
}
