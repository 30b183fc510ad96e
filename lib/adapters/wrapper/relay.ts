import { spawn } from "node:child_process";
import type { Readable } from "node:stream";
import { Tail } from "../../tail.ts";
import { writeAll } from "../stderr.ts";
import { realProgram } from "./find-program.ts";

const LINGER_MS = 50;

/** A daemon that the program left behind may still write to the pipe, and would die if nobody read it. */
function handOver(reader: Readable, fd: number): void {
  const cat = realProgram("cat");
  if (cat)
    spawn(cat, { stdio: [reader, fd, "ignore"], detached: true })
      .on("error", () => {})
      .unref();
  reader.destroy();
}

/** Copies a child's stream to `fd`. Call the result once the child has exited, for the end of what it wrote. */
export function relay(reader: Readable, fd: number): () => Promise<string> {
  const tail = new Tail();
  const closed = new Promise<boolean>((resolve) =>
    reader.on("close", () => resolve(true)).on("error", () => {}),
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
    let timer: NodeJS.Timeout | undefined;
    const waited = new Promise<boolean>((resolve) => {
      timer = setTimeout(() => setImmediate(resolve, false), LINGER_MS);
    });
    if (!(await Promise.race([closed, waited]))) handOver(reader, fd);
    clearTimeout(timer);
    await closed;
    return tail.text();
  };
}
