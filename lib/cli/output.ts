import { once } from "node:events";
import { readFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { abridge } from "../abridge.ts";
import { messageOf, SanchoError } from "../errors.ts";
import { textOf } from "../text.ts";

export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** Logs are other people's text, so their control codes never reach the terminal. */
export const plain = (text: string): string => stripVTControlCharacters(text).replace(/\p{Cc}/gu, " ");

export const note = (text: string): void => void process.stderr.write(`${plain(text)}\n`);

/** What a command has to say. */
export interface Result {
  /** Printed under `--json`. */
  value: unknown;
  /** Printed otherwise, with the `advice` after it on stderr. */
  text: string;
  advice?: string[];
}

export async function printResult(
  json: boolean | undefined,
  { value, text, advice = [] }: Result,
): Promise<void> {
  await write(`${json ? JSON.stringify(value) : text}\n`);
  if (!json) for (const line of advice) note(line);
}

const WIDEST_COLUMN = 48;

export function table(header: string[], rows: (string | number)[][]): string {
  const cells = [header, ...rows].map((row) =>
    row.map((cell, index) => {
      const text = plain(String(cell));
      return index < row.length - 1 ? abridge(text, WIDEST_COLUMN) : text;
    }),
  );
  const widths = header.map((_name, index) =>
    cells.reduce((most, row) => Math.max(most, row[index]?.length ?? 0), 0),
  );
  return cells
    .map((row) =>
      row
        .map((cell, index) => cell.padEnd(widths[index] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

/** A file that the user named, or stdin for `-`. */
export function readText(path: string): string {
  try {
    return textOf(readFileSync(path === "-" ? 0 : path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SanchoError(
      "invalid",
      code === "ENOENT" ? `There is no file ${path}.` : `Cannot read ${path} (${messageOf(error)}).`,
    );
  }
}

export const percent = (share: number): string => `${Number((share * 100).toFixed(2))}%`;
