import { once } from "node:events";
import { createReadStream, statSync } from "node:fs";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { readAnswer } from "../../api/client.ts";
import { SanchoError } from "../../errors.ts";
import { plural } from "../../plural.ts";
import { readHeader } from "../../services/backup/format.ts";
import { type Restored, restore } from "../../services/backup/restore.ts";
import { saveFile } from "../../services/backup/save-file.ts";
import { backUp } from "../../services/backup/write.ts";
import { type Remote, withBackend } from "../backend.ts";
import { note, type Result } from "../output.ts";

/** Not `fetch`, which gives up on an answer that takes five minutes, as a large backup may. */
async function transfer(
  { url, token }: Remote,
  method: "GET" | "PUT",
  body: Readable,
): Promise<IncomingMessage> {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const request = (url.startsWith("https:") ? https : http).request(`${url}/api/v1/backup`, {
    method,
    headers,
  });
  const answered = once(
    request.on("error", () => {}),
    "response",
  ).catch((cause: unknown) => {
    throw new SanchoError("unavailable", `Cannot reach the dashboard at ${url}.`, { cause });
  });
  body.pipe(request);
  const [response] = (await answered) as [IncomingMessage];
  if (response.statusCode !== 200)
    await readAnswer(new Response(await text(response), { status: response.statusCode }));
  return response;
}

async function* untilCutOff(response: IncomingMessage): AsyncGenerator<Uint8Array> {
  try {
    yield* response;
  } catch (cause) {
    throw new SanchoError("unavailable", "The download was cut off, and nothing was saved.", { cause });
  }
}

export async function backupCommand(file: string): Promise<Result> {
  await withBackend(async ({ context, remote }) =>
    remote
      ? saveFile(file, untilCutOff(await transfer(remote, "GET", Readable.from([]))))
      : backUp(context, file),
  );
  const bytes = statSync(file).size;
  return {
    value: { file, bytes },
    text: `Wrote ${file} (${plural(bytes, "byte")}). It holds logs and the signing key: keep it private.`,
  };
}

export async function restoreCommand(file: string): Promise<Result> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new SanchoError("invalid", `There is no file ${file}.`);
  // Before a database is made for it, or it is sent anywhere.
  await readHeader(file);
  const restored = await withBackend(async (backend): Promise<Restored> => {
    if (backend.remote)
      return JSON.parse(await text(await transfer(backend.remote, "PUT", createReadStream(file))));
    const result = await restore(backend.context, file);
    await backend.settle();
    return result;
  });
  if (!restored.evidence)
    note("This backup holds rules, reviews and releases, but no calls; import your logs again.");
  return { value: restored, text: `Restored ${plural(restored.rows, "row")}, as of ${restored.createdAt}.` };
}
