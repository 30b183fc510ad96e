import { constants, lstatSync, openSync, renameSync, unlinkSync } from "node:fs";
import { realProgram } from "./find-program.ts";
import { type Reader, readPipe } from "./handles.ts";

function succeeds(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

/** The folder is shared, so a file under our name may be someone else's. */
function isOurs(path: string): boolean {
  try {
    const { uid, mode } = lstatSync(path);
    return uid === process.getuid?.() && mode === (constants.S_IFIFO | 0o600);
  } catch {
    return false;
  }
}

/** Of the calls that try at once, one gets it: a rename is atomic. */
function takeSpare(spare: string, path: string): boolean {
  return isOurs(spare) && succeeds(() => renameSync(spare, path)) && isOurs(path);
}

function make(path: string): boolean {
  const mkfifo = realProgram("mkfifo");
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  return mkfifo !== undefined && spawnSync(mkfifo, ["-m", "600", path], { stdio: "ignore" }).status === 0;
}

/**
 * Node gives a child sockets for pipes, and on Linux `echo >/dev/stderr` fails on a socket. Starting `mkfifo`
 * costs as much as starting the program, so a pipe that every writer has closed is left for the next call.
 */
export function realPipe(): { reader: Reader; writer: number } | null {
  if (process.platform !== "linux") return null;
  const { TMPDIR, TMP, TEMP } = process.env;
  const spare = `${TMPDIR || TMP || TEMP || "/tmp"}/sancho-${process.getuid?.()}.pipe`;
  const path = `${spare}.${process.pid}-${Math.random().toString(36).slice(2)}`;
  if (!takeSpare(spare, path) && !make(path)) return null;
  const reader = readPipe(openSync(path, constants.O_RDONLY | constants.O_NONBLOCK));
  const writer = openSync(path, constants.O_WRONLY);
  const remove = (): boolean => succeeds(() => unlinkSync(path));
  // When the program cannot be started, this process ends before the pipe has closed.
  process.once("exit", remove);
  reader.on("close", () => {
    process.off("exit", remove);
    if (!reader.readableEnded || !succeeds(() => renameSync(path, spare))) remove();
  });
  return { reader, writer };
}
