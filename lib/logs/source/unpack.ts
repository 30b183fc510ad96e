import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { Decompress } from "fzstd";
import yauzl from "yauzl";
import { SanchoError } from "../../errors.ts";
import { LIMITS, unpackedCounter } from "../limits.ts";
import { type Chunks, peek } from "./bytes.ts";
import { CHUNK, readFromDisk } from "./file.ts";
import { openCodeStore, SQLITE_HEADER } from "./sqlite.ts";

/** A file, or one entry of an archive. */
export interface Source {
  entry: string | null;
  chunks: Chunks;
  /** Bytes of the file on disk read so far. */
  progress(): number;
}

const GZIP = "1f8b";
const ZSTD = "28b52ffd";
const ZIP = /^504b(0304|0506)/;
const FINDER_LITTER = /(^|\/)(__MACOSX\/|\.DS_Store$)|\/$/;

const magicOf = (head: Buffer): string => head.toString("hex", 0, 4);

function gunzip(chunks: Chunks): Chunks {
  // A failure of either stream surfaces when the result is read.
  return pipeline(Readable.from(chunks), createGunzip({ chunkSize: CHUNK }), () => {});
}

async function* unzstd(chunks: Chunks): Chunks {
  const blocks: Buffer[] = [];
  const decoder = new Decompress((block) => blocks.push(Buffer.from(block)));
  // In small steps, since four bytes can unpack to a block of 128 KiB.
  const step = 1024;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += step) {
      decoder.push(chunk.subarray(start, start + step));
      yield* blocks.splice(0);
    }
  }
  decoder.push(new Uint8Array(0), true);
  yield* blocks;
}

async function* decompressed(chunks: Chunks, count: (bytes: number) => void): Chunks {
  const { head, all } = await peek(chunks, 4);
  const magic = magicOf(head);
  if (ZIP.test(magic))
    throw new SanchoError("invalid", "A zip inside a zip is not opened: unpack the outer one.");
  if (!magic.startsWith(GZIP) && magic !== ZSTD) return yield* all;
  for await (const chunk of magic === ZSTD ? unzstd(all) : gunzip(all)) {
    count(chunk.length);
    yield chunk;
  }
}

async function* zipSources(path: string): AsyncGenerator<Source> {
  // Names are only shown, never written to, so an odd one need not fail the archive.
  const zip = await yauzl.openPromise(path, { autoClose: false, decodeStrings: false });
  try {
    if (zip.entryCount > LIMITS.zipEntries) {
      throw new SanchoError(
        "too_large",
        `The archive holds more than the limit of ${LIMITS.zipEntries} files.`,
      );
    }
    const entries: yauzl.Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    const count = unpackedCounter(() => zip.fileSize);
    count(entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0));
    async function* contentOf(entry: yauzl.Entry): Chunks {
      if (entry.isEncrypted()) throw new SanchoError("invalid", "It is encrypted.");
      yield* decompressed(await zip.openReadStreamPromise(entry), count);
    }
    for (const entry of entries) {
      const name = String(entry.fileName).replaceAll("\\", "/");
      if (FINDER_LITTER.test(name)) continue;
      yield { entry: name, chunks: contentOf(entry), progress: () => entry.relativeOffsetOfLocalHeader };
    }
    if (entries.length === 0) throw new SanchoError("invalid", "The archive is empty.");
  } finally {
    zip.close();
  }
}

/** Opens a file by what it holds, whatever its name: plain, gzip, Zstandard, zip or SQLite. */
export async function* sourcesOf(path: string): AsyncGenerator<Source> {
  const file = await readFromDisk(path);
  try {
    const { head, all } = await peek(file.chunks, SQLITE_HEADER.length);
    if (ZIP.test(magicOf(head))) return yield* zipSources(path);
    if (head.toString("latin1", 0, SQLITE_HEADER.length) === SQLITE_HEADER)
      return yield { entry: null, chunks: openCodeStore(path), progress: file.bytesRead };
    const count = unpackedCounter(file.bytesRead);
    yield { entry: null, chunks: decompressed(all, count), progress: file.bytesRead };
  } finally {
    await file.close();
  }
}
