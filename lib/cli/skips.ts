import type { Skipped } from "../logs/events.ts";

export function describeSkip({ file, line, reason, warning }: Skipped): string {
  if (warning) return `Warning for ${file}: ${reason}`;
  return `Skipped ${file}${line === null ? "" : `, line ${line}`}: ${reason}`;
}
