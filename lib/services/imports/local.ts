import { homedir } from "node:os";
import { z } from "zod";
import { isSanchoError, SanchoError } from "../../errors.ts";
import { log } from "../../log.ts";
import { agentLogFolders, listLogFiles } from "../../logs/files.ts";
import type { Context } from "../context.ts";
import { readSettings } from "../settings/settings.ts";
import { verb } from "../verb.ts";
import { appendParts } from "./append.ts";
import { finishImport } from "./finish.ts";
import { sourceOf } from "./read-parts.ts";
import { redactParts } from "./redact-parts.ts";
import { reuseSources } from "./reuse-sources.ts";
import { type ImportTarget, sendFiles } from "./send-files.ts";
import { startImport } from "./start.ts";

/** `terms` are those that the reader has. */
export function databaseTarget(context: Context, id: string, terms: string[]): ImportTarget {
  return {
    reuse: async (sources) => (await reuseSources(context, { id, sources })).reused,
    append: ({ parts, bytes }) =>
      context.db.transaction(async (db) => {
        await db.lock("calls");
        const missed = (await readSettings(db)).redactTerms.some((term) => !terms.includes(term));
        return appendParts(db, id, missed ? await redactParts(db, parts) : parts, bytes);
      }),
  };
}

function reasonOfFailure(error: unknown): string {
  log.error("An import failed", error);
  return isSanchoError(error) ? error.message : "Reading failed; see the server's log.";
}

/** Starts reading files of the server's own disk; `read` settles when they are all stored. */
export async function importPaths(
  context: Context,
  label: string,
  paths: string[],
): Promise<{ id: string; read: Promise<unknown> }> {
  const { files, skipped } = await listLogFiles(paths);
  const bytesTotal = files.reduce((sum, file) => sum + file.size, 0);
  const { id, redactTerms } = await startImport(context, { label, bytesTotal });
  const read = sendFiles(databaseTarget(context, id, redactTerms), {
    sources: files.map(sourceOf),
    unlisted: skipped,
    terms: redactTerms,
  })
    .then(() => undefined, reasonOfFailure)
    .then((error) => finishImport(context, { id, error }))
    .catch((error: unknown) => log.error("An import could not be finished", error));
  return { id, read };
}

export const importComputer = verb({
  summary: "Import the agent logs of the computer that Sancho runs on; only when it runs alone",
  needs: "ingest",
  input: z.object({}),
  output: z.object({ id: z.string() }),
  async run(context) {
    if (!context.alone) {
      throw new SanchoError(
        "forbidden",
        "A team's server does not read its own folders; run `sancho import` where the logs are.",
      );
    }
    const folders = agentLogFolders(homedir(), process.env);
    if (folders.length === 0)
      throw new SanchoError("not_found", `No agent keeps its logs under ${homedir()}.`);
    return { id: (await importPaths(context, "This computer's agent logs", folders)).id };
  },
});
