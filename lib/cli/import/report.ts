import { plural } from "../../plural.ts";
import type { ImportReport } from "../../services/imports/get.ts";
import { note, printResult } from "../output.ts";
import { describeSkip } from "../skips.ts";

const SKIPS_SHOWN = 20;

/** `fresh` are the skips that the user has not been told of yet. */
export async function printReport(
  report: ImportReport,
  json: boolean | undefined,
  fresh = report.skipped,
): Promise<void> {
  const { files, sessions, calls, newCalls, mistakes, skipped } = report;
  for (const skip of fresh.slice(0, SKIPS_SHOWN)) note(describeSkip(skip));
  if (fresh.length > SKIPS_SHOWN) note(`…and ${fresh.length - SKIPS_SHOWN} more; --json lists them all.`);
  if (files === 0 && !json) return;

  const read = `${plural(calls, "call")} (${newCalls.toLocaleString("en")} new) in ${plural(sessions, "session")}`;

  const text = `Imported ${plural(files, "file")}: ${read}, with ${plural(mistakes, "mistake")}.`;
  await printResult(json, { value: { files, sessions, calls, newCalls, mistakes, skipped }, text });
}
