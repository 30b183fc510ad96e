import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { TAIL_BYTES, Tail } from "../../tail.ts";

/**
 * After `>file 2>&1` a program must see the file itself: grep and cat would otherwise read their own output without
 * end. So the result reads back the end of what was added to it, where the system lets it be opened again.
 */
export function tailOfFile(fd: number): () => Promise<Tail> {
  const from = fstatSync(fd).size;
  return async () => {
    const tail = new Tail();
    const { size } = fstatSync(fd);
    // One byte more than is kept shows that the text was cut.
    const bytes = Buffer.alloc(Math.max(0, Math.min(size - from, TAIL_BYTES + 1)));
    try {
      const file = openSync(`/proc/self/fd/${fd}`, "r");
      tail.add(bytes.subarray(0, readSync(file, bytes, 0, bytes.length, size - bytes.length)));
      closeSync(file);
    } catch {
      // The call is then recorded without its error.
    }
    return tail;
  };
}
