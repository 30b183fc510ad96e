import { closeSync, openSync, readSync } from "node:fs";
import { open } from "node:fs/promises";
import { isMainThread } from "node:worker_threads";
import type { Chunks } from "./bytes.ts";

export const CHUNK = 256 * 1024;

interface Opened {
  read(buffer: Buffer): number | Promise<number>;
  close(): unknown;
}

/** A reading thread has nothing else to do while it waits, and handing each read to another costs more than the read. */
async function openFile(path: string): Promise<Opened> {
  if (isMainThread) {
    const file = await open(path);
    return { read: async (buffer) => (await file.read(buffer)).bytesRead, close: () => file.close() };
  }
  const file = openSync(path, "r");
  return { read: (buffer) => readSync(file, buffer), close: () => closeSync(file) };
}

export interface FileOnDisk {
  chunks: Chunks;
  bytesRead(): number;
  close(): unknown;
}

export async function readFromDisk(path: string): Promise<FileOnDisk> {
  const { read, close } = await openFile(path);
  let total = 0;
  let closed = false;
  async function* chunks(): Chunks {
    // Gunzip may ask for more after its reader has left, when the descriptor is already another file's.
    for (let buffer = Buffer.alloc(0); !closed; ) {
      if (buffer.length === 0) buffer = Buffer.allocUnsafe(CHUNK);
      const size = await read(buffer);
      if (size === 0) return;
      total += size;
      yield buffer.subarray(0, size);
      buffer = buffer.subarray(size);
    }
  }
  return {
    chunks: chunks(),
    bytesRead: () => total,
    close() {
      closed = true;
      return close();
    },
  };
}
