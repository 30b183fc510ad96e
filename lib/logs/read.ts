import { isSanchoError } from "../errors.ts";
import type { LogEvent } from "./events.ts";
import { FileReader } from "./file-reader.ts";
import { unreadable } from "./files.ts";
import { sanchoCsv } from "./formats/sancho.ts";
import { storable } from "./redact.ts";
import { asUtf8, peek } from "./source/bytes.ts";
import type { Splitter } from "./source/records.ts";
import { HEAD_BYTES, splitterFor } from "./source/split.ts";
import { type Source, sourcesOf } from "./source/unpack.ts";

/** Raise it when a reader improves: files that were read by an older one are then read again. */
export const READER_VERSION = 6;

export interface ReadOptions {
  /** Shown instead of the path. */
  name?: string;
  /** Further words to redact. */
  terms?: string[];
}

const NO_LOG = "This is not a log in any format that Sancho reads.";
const NO_COLUMN = 'A table of calls needs a header with a "command" or a "tool" column.';

const noLog = (file: string): string => (/\.[ct]sv$/i.test(file) ? `${NO_LOG} ${NO_COLUMN}` : NO_LOG);

const skipFile = (file: string, reason: string): LogEvent => ({
  type: "skipped",
  skipped: { file, line: null, reason },
});
const failureOf = (error: unknown): string => (isSanchoError(error) ? error.message : unreadable(error));

async function* readSource(source: Source, file: string, terms?: string[]): AsyncGenerator<LogEvent[]> {
  const reader = new FileReader(file, terms);
  let splitter: Splitter | undefined;
  let failure: string | null = null;
  try {
    const { head, all } = await peek(asUtf8(source.chunks), HEAD_BYTES);
    const chosen = splitterFor(head, reader);
    splitter = chosen?.splitter;
    if (chosen?.isCsv) reader.use(sanchoCsv);
    if (head.length < 100 && head.toString().trim() === "") failure = "The file is empty.";
    for await (const chunk of all) {
      if (!splitter || reader.isHopeless) break;
      splitter.push(chunk);
      if (reader.isLog) yield [...reader.take(false), { type: "progress", file, bytes: source.progress() }];
    }
  } catch (error) {
    failure = failureOf(error);
  }
  splitter?.end();
  if (reader.isLog && failure) reader.skip(null, failure);
  yield reader.isLog ? reader.take(true) : [skipFile(file, failure ?? reader.brokenLimit ?? noLog(file))];
}

/** Reads one file or archive as batches of events. Bad input is reported as skipped, and never thrown. */
export async function* readLog(path: string, options: ReadOptions = {}): AsyncGenerator<LogEvent[]> {
  const shown = storable(options.name ?? path);
  try {
    for await (const source of sourcesOf(path)) {
      const file = source.entry === null ? shown : `${shown}/${storable(source.entry)}`;
      yield* readSource(source, file, options.terms);
    }
  } catch (error) {
    yield [skipFile(shown, failureOf(error))];
  }
}
