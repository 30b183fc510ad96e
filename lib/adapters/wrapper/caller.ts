import { readFileSync } from "node:fs";
import { readIfThere } from "../files.ts";
import { splitEntries } from "./bytes.ts";
import { inheritedDescriptors } from "./descriptors.ts";

/** What the program would have inherited. A shell and Node each change some of it as they start. */
export interface Caller {
  env: Record<string, string | undefined>;
  /** Signals, by number. */
  ignored: number[];
  /** The soft limit of open files, where Node has raised it. */
  openFiles?: string;
  descriptors: number[];
}

/** Node acts on these, so a shim keeps them under the prefix until the program starts. */
export const HELD_VARIABLES = [
  "NODE_OPTIONS",
  "NODE_DEBUG",
  "NODE_DEBUG_NATIVE",
  "NODE_V8_COVERAGE",
  "NODE_CHANNEL_FD",
  "NODE_CHANNEL_SERIALIZATION_MODE",
  "NODE_UNIQUE_ID",
  "OPENSSL_CONF",
];
export const HELD_PREFIX = "SANCHO_HELD_";

/** From a shim on Linux: its `environ`, `status` and `limits` in base64. Elsewhere `nohup`, or empty. */
export const SNAPSHOT = "SANCHO_CALLER";

const SIGHUP = 1;

function ownEntries(name: "cmdline" | "environ"): string[] | null {
  const path = `/proc/self/${name}`;
  const text = readIfThere(path);
  if (text === null) return null;
  return text.includes("\ufffd") ? splitEntries(readFileSync(path)) : text.split("\0").slice(0, -1);
}

function variablesOf(entries: string[]): Caller["env"] {
  const env: Caller["env"] = Object.create(null);
  for (const entry of entries) {
    const at = entry.indexOf("=");
    if (at > 0) env[entry.slice(0, at)] ??= entry.slice(at + 1);
  }
  return env;
}

function ignores(status: string, signal: number): boolean {
  const mask = status.split("\nSigIgn:\t")[1]?.split("\n", 1)[0]?.slice(-8) ?? "0";
  return (Number.parseInt(mask, 16) & (1 << (signal - 1))) !== 0;
}

function ignoredIn(status: string): number[] {
  return Array.from({ length: 31 }, (_, bit) => bit + 1).filter((signal) => ignores(status, signal));
}

function fromSnapshot(snapshot: Buffer): Omit<Caller, "descriptors"> {
  const end = snapshot.lastIndexOf(0) + 1;
  const text = snapshot.toString("latin1", end);
  const [, soft, hard] = /^Max open files +(\d+) +(\w+)/m.exec(text) ?? [];
  return {
    env: variablesOf(splitEntries(snapshot.subarray(0, end))),
    ignored: ignoredIn(text),
    openFiles: soft === hard ? undefined : soft,
  };
}

/** Node has forgotten which signals were ignored, but `nohup` leaves traces. */
const underNohup = (): boolean =>
  `/${process.env._}`.endsWith("/nohup") ||
  ignores(readIfThere(`/proc/${process.ppid}/status`) ?? "", SIGHUP);

/** Call it before anything is opened. */
export function readCaller(): Caller {
  const descriptors = inheritedDescriptors();
  const snapshot = process.env[SNAPSHOT];
  delete process.env[SNAPSHOT];
  if (snapshot && snapshot !== "nohup")
    return { ...fromSnapshot(Buffer.from(snapshot, "base64")), descriptors };

  const entries = ownEntries("environ");
  const env = entries ? variablesOf(entries) : { ...process.env };
  delete env[SNAPSHOT];
  for (const name of HELD_VARIABLES) {
    env[name] ??= env[HELD_PREFIX + name];
    delete env[HELD_PREFIX + name];
  }
  return { env, ignored: snapshot || underNohup() ? [SIGHUP] : [], descriptors };
}

/** The last words of this process's command line, with the bytes that Node replaced put back. */
export function exactWords(words: string[]): string[] {
  if (!words.some((word) => word.includes("\ufffd"))) return words;
  return ownEntries("cmdline")?.slice(-words.length) ?? words;
}
