import { pathWords } from "../runtime/commands.ts";

export const joinPath = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(" ");

export const lastWordOf = (path: string): string => pathWords(path).at(-1) ?? "";

/** The longest command path that holds them all. */
export function commonPath(paths: readonly string[]): string {
  const [first = [], ...rest] = paths.map(pathWords);
  const parting = first.findIndex((word, at) => rest.some((words) => words[at] !== word));
  return (parting < 0 ? first : first.slice(0, parting)).join(" ");
}

/** A rule's `command` field, which is left out for the whole tool. */
export const scoped = (command: string): { command?: string } => (command ? { command } : {});
