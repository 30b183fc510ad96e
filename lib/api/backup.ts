import { createReadStream } from "node:fs";
import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import type { ReadableStream as NodeStream } from "node:stream/web";
import { restore } from "../services/backup/restore.ts";
import { saveFile } from "../services/backup/save-file.ts";
import { backUp } from "../services/backup/write.ts";
import type { Context } from "../services/context.ts";

// Both go by way of a file, so that a slow client never holds the database.

async function scratchFile(): Promise<{ path: string; remove(): Promise<void> }> {
  const folder = await mkdtemp(join(tmpdir(), "sancho-backup-"));
  return { path: join(folder, "backup"), remove: () => rm(folder, { recursive: true, force: true }) };
}

export async function sendBackup(context: Context): Promise<Response> {
  const { path, remove } = await scratchFile();
  await backUp(context, path).catch((error: unknown) => remove().then(() => Promise.reject(error)));
  const { size } = await stat(/*turbopackIgnore: true*/ path);
  const file = createReadStream(/*turbopackIgnore: true*/ path).on(
    "close",
    () => void remove().catch(() => {}),
  );
  return new Response(Readable.toWeb(file) as ReadableStream, {
    headers: {
      "content-type": "application/gzip",
      "content-length": String(size),
      "content-disposition": `attachment; filename="sancho-${new Date().toISOString().slice(0, 10)}.gz"`,
      "cache-control": "no-store",
    },
  });
}

export async function receiveBackup(request: Request, context: Context): Promise<Response> {
  const { path, remove } = await scratchFile();
  try {
    await saveFile(path, request.body ? Readable.fromWeb(request.body as NodeStream) : Readable.from([]));
    return Response.json(await restore(context, path));
  } finally {
    await remove();
  }
}
