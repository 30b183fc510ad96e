import { type Command, parse, type SyntaxNode } from "unbash";
import { type ShellWord, toShellWord, visitNodes } from "./shell.ts";

/** What a line tells about one of its commands, beyond the command's words. */
export interface Surroundings {
  line: string;
  /** What it reads on stdin; or, given a word that is `"$(cat <<EOF … EOF)"`, that document. */
  fed(word?: number): ShellWord | undefined;
  /** The plain text that the line has given to a variable. */
  assigned(variable: string): string | undefined;
}

/** What a command that only copies text prints. Some shells' `echo` reads backslashes, and others' does not. */
function printedBy(command: Command): ShellWord | undefined {
  const words = command.args.flatMap((arg) => (arg.type === "Word" ? toShellWord(arg) : []));
  const head = [command.name?.value, ...words.slice(0, -1).map(({ value }) => value)].join(" ");
  if (head === "cat") return words.length === 0 ? redirectedTo(command) : undefined;
  const plain = /^echo( -n)?$/.test(head) && !words.at(-1)?.value.includes("\\");
  return plain || /^printf %s(\\n)?$/.test(head) ? words.at(-1) : undefined;
}

const inputOf = ({ redirects }: Command): Command["redirects"][number] | undefined =>
  redirects.findLast(({ operator, descriptor }) => operator.startsWith("<") && !descriptor);

function redirectedTo(command: Command): ShellWord | undefined {
  const input = inputOf(command);
  if (input?.type === "HereString") return input.target && toShellWord(input.target);
  if (input?.type !== "HereDoc") return undefined;
  const { text: value, pos: start, end } = input.body;
  return { value, start, end, expands: !input.delimiter?.quoted && /[$`]|\\[\\\n]/.test(value), here: true };
}

function fedAt(line: string, start: number): ShellWord | undefined {
  const isIt = (node: SyntaxNode): node is Command => node.type === "Command" && node.name?.pos === start;
  let reader: Command | undefined;
  let writer: SyntaxNode | undefined;
  visitNodes(parse(line), line, (node) => {
    if (isIt(node)) reader = node;
    if (node.type === "Pipeline") writer ??= node.commands[node.commands.findIndex(isIt) - 1];
  });
  if (reader && inputOf(reader)) return redirectedTo(reader);
  return writer?.type === "Command" ? printedBy(writer) : undefined;
}

const ONLY_A_DOCUMENT = /^"\$\(cat ?<<-? ?(['"]?)(\w+)\1\n(.*)\n\s*\2\s*\)"$/s;

/** `words` are a command of `line`, from its first. */
export function surroundingsOf(line: string, words: readonly ShellWord[]): Surroundings {
  const start = words[0]?.start ?? 0;
  return {
    line,
    fed(at) {
      if (at === undefined) return /<<|\|/.test(line) ? fedAt(line, start) : undefined;
      const word = words[at];
      const isDocument =
        word?.expansions?.length === 1 && ONLY_A_DOCUMENT.test(line.slice(word.start, word.end));
      return isDocument ? fedAt(line, word.start + '"$('.length) : undefined;
    },
    assigned(variable) {
      const given = new RegExp(
        `(?:^|[\\s;&])${variable}=(?:'([^']*)'|"([^"$\`\\\\]*)"|([\\w:/.-]+))[ \\t]*(?:;|&&|\\n)`,
      );
      // With a second assignment, a loop or a branch may decide which one holds.
      const once = line.split(`${variable}=`).length === 2;
      return once ? given.exec(line.slice(0, start))?.slice(1).find(Boolean) : undefined;
    },
  };
}

/** The text that a field's value stands for, where the line shows it: stdin, a variable or a document. */
export function textBehind(value: string, around: Surroundings): string {
  const variable = /^\$\{?(\w+)\}?$/.exec(value)?.[1];
  if (variable) return around.assigned(variable) ?? value;
  return (value === "@-" ? around.fed()?.value : ONLY_A_DOCUMENT.exec(`"${value}"`)?.[3]) ?? value;
}
