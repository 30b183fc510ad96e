import type { JsonInvocation } from "../../calls/invocation.ts";
import { type Json, parseJson } from "../../calls/json.ts";

/** Where a script names no module for the function that it calls tools with. */
const UNNAMED_SERVER = "mcp";
const MAX_LITERAL = 8000;
const TOKEN = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`|\/\/[^\n]*|[^"'`]/gsy;

/** The members of an object literal, as written, given the text after its opening brace. */
function membersOf(text: string): string[] {
  const members: string[] = [];
  let [member, depth] = ["", 0];
  for (const [token] of text.slice(0, MAX_LITERAL).matchAll(TOKEN)) {
    if (/^[[{(]/.test(token)) depth++;
    if (/^[\]})]/.test(token) && depth-- === 0) break;
    if (token === "," && depth === 0) {
      members.push(member);
      member = "";
    } else if (!token.startsWith("//")) member += token;
  }
  return [...members, member];
}

/** A value that the script computes is kept as its source text. */
function literal(source: string): Json {
  return parseJson(source) ?? /^(['"`])(.*)\1$/s.exec(source)?.[2] ?? source;
}

function serverOf(caller: string, scripts: readonly string[]): string {
  const imported = new RegExp(
    `import \\{[^}]{0,200}\\b${caller}\\b[^}]{0,200}\\} from ["']([^"']+)|from ([\\w.]+) import .{0,200}\\b${caller}\\b`,
  );
  const [, file, module] = scripts.map((script) => imported.exec(script)).find(Boolean) ?? [];
  const names = (file?.replace(/\.\w+$/, "") ?? module ?? "").split(/[./]/);
  return names.findLast((name) => name !== "" && name !== "index") ?? UNNAMED_SERVER;
}

/**
 * The latest `callTool("name", { … })`, or its like, in scripts that are given newest first. The log
 * does not say which server answered, so the module that the function came from stands for it.
 */
export function scriptedCall(name: string, scripts: readonly string[]): JsonInvocation {
  const opening = new RegExp(
    `\\b(\\w{1,40})\\((?:\\{\\s*name:\\s*)?["']${name.replaceAll(".", "\\.")}["']\\s*(,\\s*(?:arguments\\s*[:=]\\s*)?\\{)?`,
  );
  const found = scripts.map((script) => opening.exec(script)).find(Boolean);
  if (!found) return { tool: UNNAMED_SERVER, name, input: null };
  const members = found[2] ? membersOf(found.input.slice(found.index + found[0].length)) : [];
  const entries = members.flatMap((member) => {
    const [, key, source] = /^["']?(\w+)["']?\s*(?::(.*))?$/s.exec(member.trim()) ?? [];
    return key ? [[key, literal((source ?? key).trim())] as const] : [];
  });
  const input = found[2] ? Object.fromEntries(entries) : null;
  return { tool: serverOf(found[1] ?? "", scripts), name, input };
}
