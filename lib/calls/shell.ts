import { type Command, parse, type Script, type SyntaxNode, type Word, type WordPart } from "unbash";

export interface ShellWord {
  /** What the program receives. With an expansion, the word as written less its quotes. */
  value: string;
  /** Offsets in the line, in UTF-16 units. */
  start: number;
  end: number;
  /** Holds a variable, substitution, glob or brace: only the shell knows its value. */
  expands: boolean;
  /** Those expansions as written, less any inside them. */
  expansions?: string[];
  /** The body of a here-document, which has no quoting. */
  here?: boolean;
}

export interface ShellLine {
  /** Every simple command in source order, those in substitutions and loops too. */
  commands: ShellWord[][];
  /** False when the shell would refuse the line; `commands` is then a best guess. */
  wellFormed: boolean;
}

const PLAIN_PARTS = new Set(["Literal", "SingleQuoted", "AnsiCQuoted"]);

function expansionsIn(parts: readonly WordPart[]): string[] {
  return parts.flatMap((part) =>
    part.type === "DoubleQuoted" ? expansionsIn(part.parts) : PLAIN_PARTS.has(part.type) ? [] : [part.text],
  );
}

export function toShellWord(word: Word): ShellWord {
  const expansions = word.parts && expansionsIn(word.parts);
  const expands = word.text.startsWith("~") || Boolean(expansions?.length);
  return { value: word.value, start: word.pos, end: word.end, expands, expansions };
}

export function wordsOf(command: Command): ShellWord[] {
  if (!command.name) return [];
  const args = command.args.map((arg) =>
    arg.type === "Word" ? toShellWord(arg) : { value: arg.text, start: arg.pos, end: arg.end, expands: true },
  );
  return [toShellWord(command.name), ...args];
}

// Named one by one because the parser computes several of them lazily, where `Object.values` misses them.
const CHILDREN = [
  ...["commands", "command", "clause", "then", "elif", "else", "wordlist", "word", "items", "body"],
  ...["name", "prefix", "suffix", "redirects", "value", "elements", "target", "parts", "script"],
];

/** The nodes that nearly every line is made of, which are spared that search. */
const CHILDREN_OF = new Map([
  ["Script", ["commands"]],
  ["Statement", ["command"]],
  ["AndOr", ["commands"]],
  ["Pipeline", ["commands"]],
  ["Command", ["name", "prefix", "suffix"]],
]);

/** Only a word with one of these can hold a command. */
export const MAY_NEST = /[$`(]/;

/** Visits every command and what holds it, in no order. */
export function visitNodes(script: Script, line: string, visit: (node: SyntaxNode) => void): void {
  const pending: unknown[] = [script];
  const mayNest = MAY_NEST.test(line);
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    const fields = node as Record<string, unknown>;
    const type = fields.type as string;
    // Offsets inside escaped backticks index another text, so those commands cannot be located.
    if (type === "Script" && fields.source !== undefined) continue;
    if (type === "Word" && !MAY_NEST.test((node as Word).text)) continue;
    visit(node as SyntaxNode);
    if (type === "Command" && !mayNest) continue;
    for (const key of CHILDREN_OF.get(type) ?? CHILDREN) {
      const child = fields[key];
      if (Array.isArray(child)) for (const item of child) pending.push(item);
      else if (typeof child === "object" && child !== null) pending.push(child);
    }
  }
}

export function parseShell(line: string): ShellLine {
  const commands: ShellWord[][] = [];
  try {
    const script = parse(line);
    visitNodes(script, line, (node) => {
      if (node.type === "Command" && node.name) commands.push(wordsOf(node));
    });
    commands.sort((a, b) => (a[0]?.start ?? 0) - (b[0]?.start ?? 0));
    return { commands, wellFormed: !script.errors?.length };
  } catch {
    return { commands, wellFormed: false };
  }
}
