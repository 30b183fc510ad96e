import type { Skipped } from "../logs/events.ts";

export function describeSkip({ file, line, reason }: Skipped): string {
  return `Skipped ${file}${line === null ? "" : `, line ${line}`}: ${reason}`;
}
