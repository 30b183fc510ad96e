import type { Readable } from "node:stream";
import { Tail } from "../../tail.ts";
import { writeAll } from "../stderr.ts";
import { realProgram } from "./find-program.ts";
import type { Reader } from "./handles.ts";

const LINGER_MS = 50;

/** A daemon that the program left behind may still write to the pipe, and would die if nobody read it. */
function handOver(reader: Reader, fd: number): void {
  const cat = realProgram("cat");
  const { spawn } = process.getBuiltinModule("node:child_process");
  if (cat)
    spawn(cat, { stdio: [reader as Readable, fd, "ignore"], detached: true })
      .on("error", () => {})
      .unref();
  reader.destroy();
}

/** Copies a child's stream to `fd`. Call the result once the child has exited, for the end of what it wrote. */
export function relay(reader: Reader, fd: number): () => Promise<Tail> {
  const tail = new Tail();
  let open = true;
  reader.on("error", () => {});
  const closed = new Promise<void>((resolve) =>
    reader.on("close", () => {
      open = false;
      resolve();
    }),
  );
  reader.on("data", (chunk: Buffer) => {
    tail.add(chunk);
    try {
      writeAll(fd, chunk);
    } catch {
      // Our reader has gone, as after `| head`: let the program find that out too.
      reader.destroy();
    }
  });
  return async () => {
    if (open) {
      const timer = setTimeout(() => setImmediate(() => open && handOver(reader, fd)), LINGER_MS);
      await closed;
      clearTimeout(timer);
    }
    return tail;
  };
}
