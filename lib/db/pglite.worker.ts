import { existsSync, renameSync, rmSync } from "node:fs";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { emptyDatabasePath, unpackEmptyDatabase } from "./empty-database.ts";
import { keepHouse, PGLITE_SETTINGS } from "./housekeeping.ts";
import { joinBytes } from "./join-bytes.ts";

/** A new connection, over which bytes of the Postgres wire protocol will pass, or the end. */
export type ToPglite = MessagePort | "close";

const folder = workerData as string | null;
const PIECES_PER_MESSAGE = 32;
const HOUSEKEEPING_EVERY_MS = 3000;
/** "Ready for a query, and in no transaction." */
const IDLE = Buffer.from("Z\0\0\0\x05I", "latin1");
const ROLLBACK = Buffer.from("Q\0\0\0\x0dROLLBACK\0", "latin1");

async function open(): Promise<PGlite> {
  if (folder === null) return PGlite.create();
  if (!existsSync(folder)) {
    // Made aside and then renamed, so that a crash leaves no half-made database.
    const fresh = `${folder}.new`;
    rmSync(fresh, { recursive: true, force: true });
    if (existsSync(emptyDatabasePath())) unpackEmptyDatabase(fresh);
    else await (await PGlite.create(fresh)).close();
    renameSync(fresh, folder);
  }
  const settings = PGLITE_SETTINGS.flatMap((setting) => ["-c", setting]);
  return PGlite.create(folder, { startParams: [...PGlite.defaultStartParams, ...settings] });
}

const pglite = await open();
let connection: MessagePort | undefined;
let queue: Promise<unknown> = Promise.resolve();
let keptHouseAt = Date.now();

async function answer(port: MessagePort, bytes: Uint8Array): Promise<void> {
  let last: Uint8Array = new Uint8Array();
  let pieces: Uint8Array[] = [];
  // Postgres answers in pieces of 8 kB, and each message wakes the other thread.
  const send = (): void => {
    const whole = joinBytes(pieces);
    last = whole.slice(-IDLE.length);
    port.postMessage(whole, [whole.buffer]);
    pieces = [];
  };
  await pglite.execProtocolRawStream(bytes, {
    onRawData(data) {
      if (pieces.push(data.slice()) === PIECES_PER_MESSAGE) send();
    },
  });
  if (pieces.length > 0) send();
  if (IDLE.equals(last) && Date.now() - keptHouseAt > HOUSEKEEPING_EVERY_MS) {
    // What stops it, such as a full disk, stops the client's next write too, and is reported there.
    await keepHouse(pglite).catch(() => {});
    keptHouseAt = Date.now();
  }
}

async function receive(message: ToPglite): Promise<void> {
  connection?.close();
  if (message === "close") return pglite.close().finally(() => parentPort?.close());
  // Every connection shares one session, so a transaction would outlive the client that dropped it.
  pglite.execProtocolRawSync(ROLLBACK);
  connection = message.on("message", (bytes: Uint8Array) => {
    queue = queue.then(() => answer(message, bytes));
  });
}

parentPort?.on("message", (message: ToPglite) => {
  queue = queue.then(() => receive(message));
});
parentPort?.postMessage("ready");
