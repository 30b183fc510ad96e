import { Tail } from "../../tail.ts";
import { flushDecisions } from "../recorder.ts";
import { say } from "../stderr.ts";
import type { GuardContext } from "./context.ts";

/** Keeps the end of what the program writes to stderr, for hints and the record. */
function watchStderr(): Tail {
  const tail = new Tail();
  const write = process.stderr.write.bind(process.stderr) as (...args: unknown[]) => boolean;
  process.stderr.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    tail.add(Buffer.from(chunk));
    return write(chunk, ...rest);
  };
  return tail;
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
      exitCode === 0 ? { status: "ok", exitCode } : { status: "failed", exitCode, output: output.text() },
    );
    if (remark) say(remark);
    flushDecisions();
  });
  return ruling.decision.argv.slice(1);
}
