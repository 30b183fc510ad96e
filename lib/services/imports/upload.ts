import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { SanchoError } from "../../errors.ts";
import { READER_VERSION } from "../../logs/read.ts";
import { authorise, type Context } from "../context.ts";
import { readSettings } from "../settings/settings.ts";
import { touchImport } from "./append.ts";
import { withHeartbeat } from "./heartbeat.ts";
import { databaseTarget } from "./local.ts";
import { sendFiles } from "./send-files.ts";

const MAX_UPLOAD_GIB = 16;

async function receive(body: Readable, path: string, name: string): Promise<{ id: string; size: number }> {
  const hash = createHash("sha256").update(`${name}\n${READER_VERSION}\n`);
  let size = 0;
  async function* measure(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > MAX_UPLOAD_GIB * 2 ** 30)
        throw new SanchoError("too_large", `An upload may be ${MAX_UPLOAD_GIB} GiB at most.`);
      hash.update(chunk);
      yield chunk;
    }
  }
  await pipeline(body, measure, createWriteStream(path, { mode: 0o600 })).catch(
    (cause: NodeJS.ErrnoException) => {
      if (cause.code === "ENOSPC")
        throw new SanchoError("unavailable", `The server's disk has no room for ${name}.`);
      if (cause.name === "SanchoError") throw cause;
      throw new SanchoError("invalid", `The upload of ${name} was cut off, and none of it was imported.`, {
        cause,
      });
    },
  );
  return { id: hash.digest("hex").slice(0, 20), size };
}

/** Reads one uploaded file into an import. The file itself never reaches the database, and is deleted at once. */
export async function uploadFile(
  context: Context,
  importId: string,
  name: string,
  body: Readable,
): Promise<void> {
  authorise(context, "ingest");
  await touchImport(context.db, importId);
  const folder = await mkdtemp(join(tmpdir(), "sancho-upload-"));
  try {
    const path = join(folder, "log");
    const received = await withHeartbeat(() => touchImport(context.db, importId), receive(body, path, name));
    const sources = [{ ...received, path, name }];
    const { redactTerms } = await readSettings(context.db);
    await sendFiles(databaseTarget(context, importId, redactTerms), { sources, terms: redactTerms });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
