import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { emptyDatabasePath } from "./empty-database.ts";

/** A new connection, over which bytes of the Postgres wire protocol will pass, or the end. */
export type ToPglite = MessagePort | "close";

const folder = workerData as string | null;
const ROLLBACK = Buffer.from("Q\0\0\0\x0dROLLBACK\0", "latin1");

function create(at?: string): Promise<PGlite> {
  const empty = emptyDatabasePath();
  return PGlite.create({
    dataDir: at,
    loadDataDir: existsSync(empty) ? new Blob([readFileSync(empty)]) : undefined,
  });
}

async function open(): Promise<PGlite> {
  if (folder === null) return create();
  if (!existsSync(folder)) {
    // Made aside and then renamed, so that a crash leaves no half-made database.
    const fresh = `${folder}.new`;
    rmSync(fresh, { recursive: true, force: true });
    await (await create(fresh)).close();
    renameSync(fresh, folder);
  }
  return PGlite.create(folder);
}

const pglite = await open();
let connection: MessagePort | undefined;

parentPort?.on("message", (message: ToPglite) => {
  connection?.close();
  if (message === "close") {
    void pglite.close().finally(() => parentPort?.close());
    return;
  }
  // Every connection shares one session, so a transaction would outlive the client that dropped it.
  pglite.execProtocolRawSync(ROLLBACK);
  connection = message.on("message", (bytes: Uint8Array) => {
    void pglite.execProtocolRawStream(bytes, { onRawData: (data) => message.postMessage(data.slice()) });
  });
});
parentPort?.postMessage("ready");
