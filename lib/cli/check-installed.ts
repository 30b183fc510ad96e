import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { loadBundle } from "../adapters/delivery/load.ts";
import { bundleSource } from "../adapters/delivery/source.ts";
import { HARNESS, HARNESSES } from "../adapters/hooks/harnesses.ts";
import { installedLines, settingsFile } from "../adapters/hooks/install.ts";
import { isShim, onPath, realProgram } from "../adapters/wrapper/find-program.ts";
import { messageOf } from "../errors.ts";
import { sanchoHome } from "../home.ts";
import { locateCommands } from "../runtime/shell/locate.ts";
import type { Check } from "../services/checks.ts";
import type { Finding } from "./finding.ts";
import { fail, ok, warn } from "./finding.ts";

/** The words of each command in a script; null for one that only a shell can tell. */
const commandsIn = (script: string): (string | null)[][] =>
  locateCommands(script).map(({ words }) => words.map(({ value, expands }) => (expands ? null : value)));

/** Reads the installed text and runs none of it: a project's settings may be anyone's. */
async function checkScript(script: string, verb: "hook" | "exec"): Promise<Finding> {
  const commands = commandsIn(script);
  const start = commands.find((words) => words.lastIndexOf(verb) > 0) ?? [];
  const programs = start
    .slice(0, start.lastIndexOf(verb))
    .filter((word) => /(^|[/\\])(node[\w.]*|sancho(\.cjs)?)$/.test(word ?? ""));
  const gone = programs.find(
    (word) => word && !(/[/\\]/.test(word) ? existsSync(word) : onPath(word).length > 0),
  );
  if (gone) return fail(`${gone} is gone, so calls pass unchecked; install again`);

  const words = commands.flat();
  const flag = (name: string): string | null | undefined =>
    words.includes(name)
      ? words[words.indexOf(name) + 1]
      : words.find((word) => word?.startsWith(`${name}=`))?.slice(name.length + 1);
  const [named, key] = [flag("--bundle"), flag("--key")];
  if (named === null || key === null)
    return warn("a variable names its bundle or key, which was not checked");
  const location = named ?? process.env.SANCHO_BUNDLE;
  if (!location) return verb === "hook" ? fail("it names no bundle") : ok("it only records");
  const { bundle, warnings } = await loadBundle(bundleSource(location, key), { fresh: true });
  if (!bundle) return fail(`${warnings[0]}, so calls pass unchecked`);
  return warnings[0] ? warn(warnings[0]) : ok(`release ${bundle.release}`);
}

async function checkHook(harness: (typeof HARNESSES)[number], path: string): Promise<Finding | null> {
  const lines = installedLines(path, harness);
  const [first] = lines;
  if (!first) return null;
  const findings = await Promise.all(
    [...new Set(lines.map(({ line }) => line))].map((line) => checkScript(line, "hook")),
  );
  const problem =
    findings.find(({ status }) => status === "fail") ?? findings.find(({ status }) => status === "warn");
  if (problem) return problem;
  if (!lines.some(({ event }) => event === HARNESS[harness].before))
    return warn(`it has no ${HARNESS[harness].before} hook, so no call is mended; install again`);
  if (process.platform !== "win32" && lines.some(({ line }) => !line.includes(" || ")))
    return warn("if Node or Sancho moves, its line may block calls; install again");
  return findings[0] ?? null;
}

async function checkShim(path: string, tool: string): Promise<Finding> {
  const finding = await checkScript(readFileSync(path, "utf8"), "exec");
  const [first] = onPath(tool);
  if (finding.status === "fail") return finding;
  if (!realProgram(tool)) return warn(`there is no ${tool} on PATH for it to run`);
  return resolve(first ?? "") === path ? finding : warn(`${first} comes first on PATH`);
}

function shimsIn(folder: string): { path: string; tool: string }[] {
  try {
    const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
    return files
      .map(({ name }) => ({ path: join(folder, name), tool: name }))
      .filter(({ path }) => isShim(path));
  } catch {
    return [];
  }
}

/** A row for each hook in the user's and this folder's settings, and each shim in its default folder or on PATH. */
export async function checkInstalled(): Promise<Check[]> {
  const checks: Check[] = [];
  const add = async (name: string, path: string, finding: Promise<Finding | null>): Promise<void> => {
    const found = await finding.catch((error: unknown) => warn(messageOf(error)));
    if (found) checks.push({ name, status: found.status, detail: `${path}: ${found.detail}` });
  };
  for (const harness of HARNESSES)
    for (const path of new Set([settingsFile(harness, "user"), settingsFile(harness, "project")]))
      await add(`hook ${harness}`, path, checkHook(harness, path));
  const folders = [join(sanchoHome(), "shims"), ...(process.env.PATH ?? "").split(delimiter)];
  for (const { path, tool } of [...new Set(folders.map((folder) => resolve(folder)))].flatMap(shimsIn))
    await add(`shim ${tool}`, path, checkShim(path, tool));
  return checks;
}
