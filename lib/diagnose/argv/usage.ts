import { programName } from "../../calls/quote.ts";
import { listBeneath, splitList } from "../lists.ts";

/** The usage text printed around a complaint. */
export interface Usage {
  /** The program and its command path. */
  words: string[];
  /** The synopsis, unwrapped. */
  text: string;
}

const REACH = 14;

export function usageNear(lines: readonly string[], index: number): Usage | undefined {
  for (let distance = 0; distance <= REACH; distance++) {
    for (const at of [index - distance, index + distance]) {
      const opening = /^\s*(?:ERROR: )?usage(?: ?:\s*|$)(.*)$/i.exec(lines[at] ?? "");
      if (!opening) continue;
      let text = opening[1] ?? "";
      for (let next = at + 1; next < at + REACH && /^\s+\S/.test(lines[next] ?? ""); next++) {
        text += ` ${lines[next]?.trim()}`;
      }
      const [program = "", ...rest] = text
        .trim()
        .replace(/^\$ |^"/, "")
        .split(/\s+/);
      const end = rest.findIndex((word) => !/^(-m|[a-z][\w:-]*)$/.test(word));
      return { words: [programName(program), ...rest.slice(0, end < 0 ? undefined : end)], text };
    }
  }
  return undefined;
}

/** The subcommands that the help around a complaint lists. */
export function listedCommands(
  lines: readonly string[],
  program: string,
  path: string[],
): string[] | undefined {
  const head = [program, ...path];
  const listed = lines.flatMap((line, at) => {
    if (!/^\s*(?:[a-z]+ ){0,2}(?:sub)?commands:?$|<(?:sub)?command> is one of:$/i.test(line)) return [];
    return listBeneath(lines, at, lines[at + 1]?.trim().startsWith(`${program} `) ? head.length : 0);
  });
  const synopses = lines.flatMap((line) => {
    const words =
      /^(?:usage: |\s+or: |\s+)\s*(.*)/i
        .exec(line)?.[1]
        ?.replace(/ \[[^\]]*\]+/g, "")
        .split(" ") ?? [];
    const next = words[head.length] ?? "";
    return head.every((word, at) => words[at] === word) && /^[a-z][\w-]*$/.test(next) ? [next] : [];
  });
  const names = listed.length > 0 ? listed : synopses.length > 1 ? synopses : [];
  return names.length > 0 ? [...new Set(names)] : undefined;
}

/** A flag's choices as its help shows them: `--state {open,closed}`, `[choices: "a", "b"]`. */
export function listedChoices(lines: readonly string[], flag: string): string[] | undefined {
  for (const line of lines) {
    const at = line.indexOf(`${flag} `);
    if (at < 0) continue;
    const rest = line.slice(at + flag.length);
    const list = /^ (\{[^}]*,[^}]*\})/.exec(rest) ?? /[[(]choices: ([^\])]+)/.exec(rest);
    if (list?.[1]) return splitList(list[1]);
  }
  return undefined;
}
