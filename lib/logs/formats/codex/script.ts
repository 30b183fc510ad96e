const COMMAND_START = /\b(?:cmd|command)["']?\s{0,20}[:=]\s{0,20}(String\.raw)?(["'`])/g;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "" };

function unescaped(literal: string): string {
  return literal.replace(/\\(u[\da-fA-F]{4}|[\s\S])/g, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );
}

/** The process that a script polls. */
export const polledProcess = (script: string): string | undefined =>
  /write_stdin\(\s{0,20}\{\s{0,20}"?session_id"?\s{0,20}:\s{0,20}(\d{1,12})/.exec(script)?.[1];

/** The literal commands of a code-mode script. A template's `${…}` stays, and reads as a shell expansion. */
export function scriptCommands(script: string): string[] {
  if (!/exec_command|shell_command/.test(script)) return [];
  const commands: string[] = [];
  COMMAND_START.lastIndex = 0;
  for (let found = COMMAND_START.exec(script); found; found = COMMAND_START.exec(script)) {
    const start = COMMAND_START.lastIndex;
    let end = start;
    while (end < script.length && script[end] !== found[2]) end += script[end] === "\\" ? 2 : 1;
    const literal = script.slice(start, end);
    if (literal.trim() !== "") commands.push(found[1] ? literal : unescaped(literal));
    COMMAND_START.lastIndex = end;
  }
  return commands;
}
