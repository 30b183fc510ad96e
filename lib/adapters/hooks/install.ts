import { chmodSync, existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { applyEdits, type JSONPath, modify, type ParseError, parse } from "jsonc-parser";
import { isObject, type Json, type JsonObject } from "../../calls/json.ts";
import { joinWords, quoteWord } from "../../calls/quote.ts";
import { SanchoError } from "../../errors.ts";
import { textOf } from "../../text.ts";
import { replaceFile } from "../files.ts";
import { HARNESS, type HarnessName, harnessNamed } from "./harnesses.ts";

export function settingsFile(name: HarnessName, scope: "user" | "project"): string {
  const { folder, variable, homeVariable, file } = HARNESS[name].settings;
  if (scope === "project") return resolve(folder, file);
  const home = (homeVariable && process.env[homeVariable]) || homedir();
  return resolve((variable && process.env[variable]) || join(home, folder), file);
}

const UNSTARTED = {
  systemMessage: "sancho: The hook could not run, so calls pass unchecked; run sancho doctor.",
};

/** With Node or Sancho gone the shell exits with 127, and a harness may take any such code as "block this call". */
const FAIL_OPEN = ` || echo ${quoteWord(JSON.stringify(UNSTARTED))}`;

/** Written by `install` or by hand; a line that goes on to other commands is the user's own. */
function isOurs(handler: Json, name: HarnessName): boolean {
  const command =
    isObject(handler) && typeof handler.command === "string"
      ? handler.command.replace(FAIL_OPEN, "").replace(/ \|\| true$/, "")
      : "";
  const harness = /(?:^|[\s/\\'"])sancho(?:\.cjs)?['"]? hook ([\w-]+)/.exec(command)?.[1];
  return harnessNamed(harness ?? "") === name && !/[;&|]/.test(command.replace(/'[^']*'|"[^"]*"/g, ""));
}

function hooksOf(text: string, path: string): JsonObject {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, { allowTrailingComma: true });
  const hooks = isObject(settings) ? (settings.hooks ?? {}) : null;
  if (errors.length === 0 && isObject(hooks)) return hooks;
  throw new SanchoError("invalid", `${path} is not a JSON object of settings, so it was left alone.`);
}

/** Edits the text in place, so that the user's comments, order and indentation stay. */
function edit(text: string, path: JSONPath, value: Json | undefined, isArrayInsertion = false): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  return applyEdits(text, modify(text, path, value, { formattingOptions, isArrayInsertion }));
}

/** The outermost thing that holds one of our handlers and nothing else. */
function findOurs(hooks: JsonObject, name: HarnessName): JSONPath | null {
  for (const [event, groups] of Object.entries(hooks)) {
    if (!Array.isArray(groups)) continue;
    for (const [index, group] of groups.entries()) {
      const handlers = isObject(group) && Array.isArray(group.hooks) ? group.hooks : [];
      const at = handlers.findIndex((handler) => isOurs(handler, name));
      if (at < 0) continue;
      if (handlers.length > 1) return ["hooks", event, index, "hooks", at];
      if (groups.length > 1) return ["hooks", event, index];
      return Object.keys(hooks).length > 1 ? ["hooks", event] : ["hooks"];
    }
  }
  return null;
}

function withoutOurs(text: string, path: string, name: HarnessName): string {
  const ours = findOurs(hooksOf(text, path), name);
  if (!ours) return text;
  const index = ours.at(-1);
  if (typeof index !== "number") return withoutOurs(edit(text, ours, undefined), path, name);
  // The parser's own removal of an array's last item breaks JSON that is written on one line.
  const list = ours
    .slice(1, -1)
    .reduce<unknown>((value, key) => (value as JsonObject)[key], hooksOf(text, path));
  return withoutOurs(edit(text, ours.slice(0, -1), (list as Json[]).toSpliced(index, 1)), path, name);
}

/** Tells whether the file changed. */
function update(path: string, change: (text: string) => string): boolean {
  // Settings are often a link into a repository of dotfiles.
  const file = existsSync(path) ? realpathSync(path) : null;
  const text = file ? textOf(readFileSync(file)) : "";
  const before = text.trim() ? text : "{}\n";
  const after = change(before);
  if (after === before) return false;
  hooksOf(after, path);
  const mode = file ? statSync(file).mode : 0o600;
  replaceFile(file ?? path, after);
  chmodSync(file ?? path, mode);
  return true;
}

/** Where our own group stands, else -1 for the end. Codex trusts a hook by its position, so none may move. */
function placeOfOurs(groups: Json | undefined, name: HarnessName): number {
  if (!Array.isArray(groups)) return -1;
  return groups.findIndex(
    (group) =>
      isObject(group) &&
      Array.isArray(group.hooks) &&
      group.hooks.length === 1 &&
      group.hooks.every((handler) => isOurs(handler, name)),
  );
}

export function installHook(path: string, name: HarnessName, command: string[]): boolean {
  const { before, after, shellTool, settings } = HARNESS[name];
  // On Windows only Claude Code has a POSIX shell run the line, and PowerShell 5.1 has no `||`.
  const line = joinWords(command) + (process.platform !== "win32" || name === "claude-code" ? FAIL_OPEN : "");
  const hooks = [{ type: "command", command: line, timeout: settings.timeout }];
  return update(path, (text) =>
    [before, ...after].reduce(
      (result, event) => {
        // Every tool is matched, since a later release may hold rules for any of them.
        const group = { matcher: after.indexOf(event) > 0 ? shellTool : ".*", hooks };
        const groups = hooksOf(result, path)[event];
        if (groups === undefined) return edit(result, ["hooks", event], [group]);
        const place = placeOfOurs(hooksOf(text, path)[event], name);
        if (Array.isArray(groups)) return edit(result, ["hooks", event, place], group, true);
        throw new SanchoError(
          "invalid",
          `hooks.${event} in ${path} is not a list, so the file was left alone.`,
        );
      },
      withoutOurs(text, path, name),
    ),
  );
}

/** Sancho's lines in a settings file. */
export function installedLines(path: string, name: HarnessName): { event: string; line: string }[] {
  const text = existsSync(path) ? textOf(readFileSync(path)) : "";
  const listOf = (value: Json | undefined): JsonObject[] =>
    Array.isArray(value) ? value.filter(isObject) : [];
  return Object.entries(text.includes("sancho") ? hooksOf(text, path) : {}).flatMap(([event, groups]) =>
    listOf(groups)
      .flatMap((group) => listOf(group.hooks))
      .filter((handler) => isOurs(handler, name))
      .map(({ command }) => ({ event, line: String(command) })),
  );
}

export const uninstallHook = (path: string, name: HarnessName): boolean =>
  update(path, (text) => withoutOurs(text, path, name));
