import { accessSync, constants, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { realProgram } from "../adapters/wrapper/find-program.ts";
import { isUrl } from "../url.ts";
import { HARNESS_AGENTS } from "./agents/harnesses.ts";
import { type Refuse, readTrialFile, type TrialFile } from "./file.ts";

/** A trial's file with its programs found, its paths made absolute and its variables filled in. */
export interface Plan extends TrialFile {
  /** The file's own folder. */
  folder: string;
  /** Whether the agent checks MCP input itself, so that the proxy must advertise what the rules accept. */
  widen: boolean;
}

function statOf(path: string): "file" | "folder" | null {
  try {
    return statSync(path).isFile() ? "file" : "folder";
  } catch {
    return null;
  }
}

/** Runs happen elsewhere, so a word that names something beside the file must become its full path. */
export function pathIn(folder: string, word: string, before?: string): string | null {
  const path = resolve(folder, word);
  const isPath = word.includes("/") ? statOf(path) !== null : statOf(path) === "file" && before !== "-m";
  return isPath || /^\.\.?\//.test(word) ? path : null;
}

function commandAt(
  folder: string,
  [name = "", ...args]: string[],
  refuse: (cause: string) => Error,
): string[] {
  const program = (name.includes("/") ? undefined : realProgram(name)) ?? pathIn(folder, name);
  if (!program || statOf(program) !== "file")
    throw refuse(`names ${name}, which is ${name.includes("/") ? "no file" : "not on PATH"}`);
  try {
    accessSync(program, constants.X_OK);
  } catch {
    throw refuse(`names ${name}, which is not executable; run chmod +x on it, or put its interpreter first`);
  }
  return [program, ...args.map((word, at) => pathIn(folder, word, args[at - 1]) ?? word)];
}

function filled(values: Record<string, string>, field: string, refuse: Refuse): Record<string, string> {
  const fill = (key: string, value: string): string =>
    value.replace(/\$\{(\w+)\}/g, (_, variable: string) => {
      const text = process.env[variable];
      if (text === undefined) throw refuse([field, key], `needs the variable ${variable}, which is not set`);
      return text;
    });
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, fill(key, value)]));
}

/** Refuses, with its line, whatever would otherwise fail in every run. */
export function planTrial(path: string, source: string, forceDry = false): Plan {
  const { file, refuse } = readTrialFile(path, source);
  const folder = dirname(resolve(path));
  const command = (words: string[] | undefined, ...field: string[]): string[] | undefined =>
    words && commandAt(folder, words, (cause) => refuse(field, cause));
  const { agent, run, mcp } = file;
  const dry = forceDry || file.dry;
  if (agent.harness) command([HARNESS_AGENTS[agent.harness].program], "agent", "harness");
  return {
    ...file,
    folder,
    widen: !!(agent.harness && HARNESS_AGENTS[agent.harness].validates),
    dry,
    run: dry ? undefined : command(run, "run"),
    mcp: dry ? undefined : isUrl(mcp?.[0] ?? "") ? mcp : command(mcp, "mcp"),
    agent: { ...agent, command: command(agent.command, "agent", "command") },
    env: filled(file.env, "env", refuse),
    headers: dry ? undefined : filled(file.headers ?? {}, "headers", refuse),
  };
}
