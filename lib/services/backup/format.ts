import { createReadStream } from "node:fs";
import { createGunzip } from "node:zlib";
import { z } from "zod";
import { parseJson } from "../../calls/json.ts";
import { SanchoError } from "../../errors.ts";

// A backup is gzipped JSON Lines: a header; for each table its columns, then its rows; and a count of all rows.
// Values are Postgres's own text for them, which every version reads back exactly.

const headerSchema = z.object({
  sancho: z.literal("backup"),
  format: z.literal(1),
  createdAt: z.string(),
  migrations: z.array(z.string()).min(1),
  /** False when calls and what was diagnosed from them are left out. */
  evidence: z.boolean(),
  /** The id of the last audit row that it holds. */
  lastChange: z.number(),
});

const lineSchema = z.union([
  z.array(z.string().nullable()),
  z.object({ table: z.string(), columns: z.array(z.string()) }),
  z.object({ end: z.number() }),
]);

export type Header = z.output<typeof headerSchema>;
export type Line = z.output<typeof lineSchema>;

export const damaged = (cause?: unknown): SanchoError =>
  new SanchoError(
    "invalid",
    "The file is damaged, or is no backup that this Sancho can read; nothing was changed.",
    {
      cause,
    },
  );

async function* readJsonLines(path: string): AsyncGenerator<unknown> {
  const file = createReadStream(path);
  const text = createGunzip().setEncoding("utf8");
  let rest = "";
  try {
    for await (const chunk of file.on("error", (error) => text.destroy(error)).pipe(text)) {
      // Not readline, which in some versions of Node also ends a line at U+2028.
      const lines = (chunk as string).split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      for (const line of lines) yield parseJson(line);
    }
  } catch (cause) {
    throw damaged(cause);
  } finally {
    file.destroy();
  }
}

export async function readHeader(path: string): Promise<Header> {
  for await (const first of readJsonLines(path)) {
    const { data } = headerSchema.safeParse(first);
    if (data) return data;
    break;
  }
  throw damaged();
}

/** The lines after the header. gzip's checksum is tested only at the end, so read them all before trusting any. */
export async function* readLines(path: string): AsyncGenerator<Line> {
  const values = readJsonLines(path);
  await values.next();
  for await (const value of values) {
    const { data } = lineSchema.safeParse(value);
    if (!data) throw damaged();
    yield data;
  }
}
