export type Quoting = "" | "'" | '"';

/** One character of a word's value, and how the line writes it. */
export interface Character {
  value: string;
  start: number;
  end: number;
  quoting: Quoting;
  /** Neither quoted nor escaped, so the shell may give it a meaning. */
  bare: boolean;
}

/**
 * Reads the word at `start`. With `asMeant` it goes on through `&name=` and parentheses, where a shell would not.
 * Null for a word that substitutes something, whose value cannot be known.
 */
export function scanWord(
  line: string,
  start: number,
  asMeant = false,
): { characters: Character[]; end: number } | null {
  const characters: Character[] = [];
  let quoting: Quoting = "";
  let depth = 0;
  let at = start;
  for (; at < line.length; at++) {
    const [value, next] = [line.charAt(at), line.charAt(at + 1)];
    if (value === quoting) quoting = "";
    else if (!quoting && (value === "'" || value === '"')) quoting = value;
    else if (value === "\\" && next && (!quoting || (quoting === '"' && '$`"\\\n'.includes(next)))) {
      if (next !== "\n") characters.push({ value: next, start: at, end: at + 2, quoting, bare: false });
      at++;
    } else {
      if (quoting !== "'" && (value === "`" || (value === "$" && /[\w{(@*#?$!'"[-]/.test(next)))) return null;
      if (!quoting) {
        const joins =
          value === "&" ? /^&[\w.%[\]-]{1,64}=/.test(line.slice(at, at + 70)) : value === "(" || depth > 0;
        if (" \t\n;|<>".includes(value) || ("&()".includes(value) && !(asMeant && joins))) break;
        depth += value === "(" ? 1 : value === ")" ? -1 : 0;
      }
      characters.push({ value, start: at, end: at + 1, quoting, bare: !quoting });
    }
  }
  return quoting || depth > 0 ? null : { characters, end: at };
}
