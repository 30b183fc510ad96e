import { once } from "node:events";
import { linkSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { randomId } from "../digest.ts";

export interface Lock {
  release(): void;
}

// Unix sockets allow about 100 bytes of path.
const LONGEST_SOCKET_PATH = 100;

function socketPath(folder: string, name: string): string {
  if (process.platform === "win32") return `\\\\.\\pipe\\${name}`;
  const beside = join(folder, name);
  return Buffer.byteLength(beside) <= LONGEST_SOCKET_PATH ? beside : join("/tmp", name);
}

function isListening(path: string): Promise<boolean> {
  const socket = connect(path);
  return once(socket, "connect").then(
    () => Boolean(socket.destroy()),
    ({ code }: NodeJS.ErrnoException) => code !== "ENOENT" && code !== "ECONNREFUSED",
  );
}

function lastTicket(folder: string): number {
  return Math.max(0, ...readdirSync(folder).map(Number).filter(Number.isInteger));
}

async function isHeld(folder: string, ticket: number): Promise<boolean> {
  if (ticket === 0) return false;
  try {
    return await isListening(
      socketPath(folder, readFileSync(join(folder, String(ticket)), "utf8") || "none"),
    );
  } catch {
    // The ticket has just been cleared away by a newer holder.
    return true;
  }
}

/**
 * Takes the lock that `folder` stands for, or gives null while another process holds it.
 *
 * The holder is whoever wrote the highest-numbered ticket, for as long as it listens on the socket
 * named there. The kernel closes that socket however the process ends, so a stale lock heals, and
 * no process id is trusted. Creating a ticket is atomic, so of two takers one wins.
 */
export async function tryLock(folder: string): Promise<Lock | null> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const last = lastTicket(folder);
  if (await isHeld(folder, last)) return null;

  const name = randomId("sancho");
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(socketPath(folder, name)), "listening");
  const draft = join(folder, `${name}.ticket`);
  const ticket = String(last + 1);
  try {
    writeFileSync(draft, name);
    linkSync(draft, join(folder, ticket));
  } catch (error) {
    server.close();
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EEXIST" || code === "ENOENT") return null;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
  if (lastTicket(folder) !== last + 1) {
    server.close();
    return null;
  }
  for (const entry of readdirSync(folder)) {
    if (entry !== ticket && entry !== name) rmSync(join(folder, entry), { force: true });
  }
  return { release: () => void server.close() };
}
