import { createWriteStream } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { randomId } from "../../digest.ts";
import { SanchoError } from "../../errors.ts";

async function sync(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}

/** The file appears whole and on the disk, or not at all; an older one of its name stays until then. */
export async function saveFile(path: string, content: AsyncIterable<Uint8Array>): Promise<void> {
  const draft = `${path}.${randomId("part")}`;
  try {
    await pipeline(content, createWriteStream(draft, { mode: 0o600 }));
    await sync(draft, "r+");
    await rename(draft, path);
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => {});
    const { syscall, code } = cause as NodeJS.ErrnoException;
    throw syscall ? new SanchoError("unavailable", `Cannot write ${path} (${code}).`, { cause }) : cause;
  }
  // Windows and some network disks cannot sync a folder.
  await sync(dirname(path), "r").catch(() => {});
}
