import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { SanchoError } from "../../errors.ts";
import type { Chunks } from "./bytes.ts";

export const SQLITE_HEADER = "SQLite format 3\0";

// Tables, since a view of such a name could run for ever.
const TABLES =
  "SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name IN ('session', 'message', 'part')";

/** Each call as a line in the shape of `opencode export`, so that both give the same keys. A broken row stays broken. */
const CALLS = `
  SELECT CASE WHEN json_valid(p.data) AND json_valid(m.data) THEN json_object(
    'info', json_object('id', s.id, 'directory', s.directory, 'version', s.version),
    'messages', json_array(json_object('info', json_set(m.data, '$.id', m.id), 'parts', json_array(json(p.data))))
  ) ELSE '{' END
  FROM message m JOIN session s ON s.id = m.session_id JOIN part p ON p.message_id = m.id
  WHERE CASE WHEN json_valid(p.data) THEN json_extract(p.data, '$.type') = 'tool' ELSE 1 END
  ORDER BY m.session_id, m.time_created, m.id, p.id`;

/** The `sqlite3` program, unlike a library in WebAssembly, sees what a running writer has not yet merged. */
async function* query(path: string, sql: string): Chunks {
  // With no writer at work, `immutable` keeps SQLite from making files beside the database.
  const uri = `${pathToFileURL(path).href}?${existsSync(`${path}-wal`) ? "mode=ro" : "immutable=1"}`;
  const flags = [
    "-init",
    devNull,
    "-safe",
    "-readonly",
    "-batch",
    "-list",
    "-noheader",
    "-cmd",
    ".timeout 5000",
  ];
  const child = spawn("sqlite3", [...flags, uri, sql], { stdio: ["ignore", "pipe", "pipe"] });
  const ended = new Promise((resolve) => child.on("error", resolve).on("close", resolve));
  const complaint = text(child.stderr).catch(() => "");
  try {
    yield* child.stdout;
    const outcome = await ended;
    if (outcome instanceof Error)
      throw new SanchoError(
        "invalid",
        "To read an SQLite database, such as OpenCode's, install the sqlite3 program.",
      );
    if (outcome !== 0)
      throw new SanchoError(
        "invalid",
        `sqlite3 could not read it: ${(await complaint).trim().split("\n")[0]}`,
      );
  } finally {
    child.kill();
  }
}

/** OpenCode's store as JSON Lines. */
export async function* openCodeStore(path: string): Chunks {
  if ((await text(query(path, TABLES))).trim() !== "3")
    throw new SanchoError("invalid", "This is an SQLite database, but not OpenCode's.");
  let isEmpty = true;
  for await (const chunk of query(path, CALLS)) {
    isEmpty = false;
    yield chunk;
  }
  if (isEmpty) throw new SanchoError("invalid", "No calls were found in this store. Try `opencode export`.");
}
