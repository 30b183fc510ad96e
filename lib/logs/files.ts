import { existsSync, type Stats } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { compareText } from "../calls/json.ts";
import { messageOf, SanchoError } from "../errors.ts";
import type { Skipped } from "./events.ts";

export interface LogFile {
  path: string;
  size: number;
  modifiedMs: number;
}

const NEVER_LOGS = new Set([".git", "node_modules", "__MACOSX", ".DS_Store"]);

const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

export function unreadable(error: unknown): string {
  if (codeOf(error) === "EACCES" || codeOf(error) === "EPERM") return "Permission to read it was denied.";
  if (codeOf(error) === "ENOENT") return "It no longer exists, or is a link to nothing.";
  return `It could not be read to its end: ${messageOf(error)}.`;
}

/** A folder's entries are looked at together and awaited in turn, so a failure must not count as unhandled. */
function lookAt(path: string): Promise<{ stats: Stats; real: string }> {
  const looking = stat(path).then(async (stats) => ({
    stats,
    real: stats.isFIFO() ? path : await realpath(path),
  }));
  looking.catch(() => {});
  return looking;
}

/** An SQLite database changes in the journal beside it. */
async function journalTime(path: string): Promise<number> {
  const journal = path.endsWith(".db") ? await stat(`${path}-wal`).catch(() => null) : null;
  return journal?.size ? journal.mtimeMs : 0;
}

/** Every file in or under `paths`, each once, sorted. Whether it is a log is for `readLog` to say. */
export async function listLogFiles(paths: string[]): Promise<{ files: LogFile[]; skipped: Skipped[] }> {
  const files: LogFile[] = [];
  const skipped: Skipped[] = [];
  const visited = new Set<string>();

  async function visit(path: string, named: boolean, looking = lookAt(path)): Promise<void> {
    try {
      const { stats, real } = await looking;
      if (visited.has(real)) return;
      visited.add(real);
      if (stats.isDirectory()) {
        const names = (await readdir(path)).filter((name) => !NEVER_LOGS.has(name)).sort(compareText);
        const entries = names.map((name) => join(path, name)).map((entry) => [entry, lookAt(entry)] as const);
        for (const [entry, look] of entries) await visit(entry, false, look);
      } else if (stats.isFile() || (named && stats.isFIFO())) {
        files.push({ path, size: stats.size, modifiedMs: Math.max(stats.mtimeMs, await journalTime(path)) });
      } else skipped.push({ file: path, line: null, reason: "It is not a regular file." });
    } catch (error) {
      if (named && ["ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "")) {
        throw new SanchoError("not_found", `There is no file or folder at ${path}.`);
      }
      skipped.push({ file: path, line: null, reason: unreadable(error) });
    }
  }

  for (const path of paths) await visit(path, true);
  return { files: files.sort((a, b) => compareText(a.path, b.path)), skipped };
}

/** The folders where agents keep their own logs, of those that exist. */
export function agentLogFolders(home: string, env: Record<string, string | undefined>): string[] {
  const codex = env.CODEX_HOME || join(home, ".codex");
  const folders = [
    join(env.CLAUDE_CONFIG_DIR || join(home, ".claude"), "projects"),
    join(env.XDG_CONFIG_HOME || join(home, ".config"), "claude", "projects"),
    join(codex, "sessions"),
    join(codex, "archived_sessions"),
    join(env.GEMINI_CLI_HOME || home, ".gemini", "tmp"),
    join(env.COPILOT_HOME || join(home, ".copilot"), "session-state"),
    join(env.PI_CODING_AGENT_DIR || join(home, ".pi", "agent"), "sessions"),
    join(env.XDG_DATA_HOME || join(home, ".local", "share"), "opencode", "opencode.db"),
  ];
  return [...new Set(folders)].filter((folder) => existsSync(folder));
}
