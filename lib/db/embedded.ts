import { once } from "node:events";
import { Duplex } from "node:stream";
import { MessageChannel, type MessagePort, type Worker } from "node:worker_threads";
import pg from "pg";
import { startThread } from "../threads.ts";
import { joinBytes } from "./join-bytes.ts";
import type { ToPglite } from "./pglite.worker.ts";

/** Stands in for pg's socket. With no real socket, no other process can reach the database. */
class ThreadSocket extends Duplex {
  readonly #port: MessagePort;

  constructor(thread: Worker) {
    super({ allowHalfOpen: false });
    const { port1, port2 } = new MessageChannel();
    thread.postMessage(port2 satisfies ToPglite, [port2]);
    this.#port = port1
      .on("message", (data: Uint8Array) => this.push(Buffer.from(data.buffer, data.byteOffset, data.length)))
      .on("close", () => this.destroy());
  }

  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    const bytes = joinBytes(chunks.map(({ chunk }) => chunk));
    this.#port.postMessage(bytes, [bytes.buffer]);
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#port.close();
    done(error);
  }
}

export interface Connections {
  pool: pg.Pool;
  /** `public`, unless it is given. */
  schema?: string;
  close(): Promise<void>;
}

/** PGlite in a thread of its own, so that a long query never stalls the server. A null folder keeps it in memory. */
export async function startEmbedded(folder: string | null): Promise<Connections> {
  const thread = startThread("pglite", import.meta.url, folder);
  await once(thread, "message");
  // One connection only: PGlite has one session, and a larger pool silently loses writes.
  const pool = new pg.Pool({
    max: 1,
    idleTimeoutMillis: 0,
    user: "postgres",
    database: "postgres",
    ssl: false,
    stream: () => new ThreadSocket(thread),
  });
  const exited = new Promise((resolve) => thread.once("exit", resolve));
  return {
    pool,
    async close() {
      await pool.end();
      thread.postMessage("close" satisfies ToPglite);
      await exited;
    },
  };
}
