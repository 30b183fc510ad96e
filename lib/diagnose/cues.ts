// Most output holds no complaint, and most sentences fit no line. A search for plain text shows that far sooner
// than the patterns do, and since it is derived from them it never hides a match.

/** An escape, a class, a sentence's hole, a group's opening, a quantifier, or one character. */
export const TOKEN =
  /\\[pP]\{[^}]*\}|\\u.{4}|\\x..|\\.|\[(?:\\.|[^\]\\])*\]|\{[a-z*]+\}|\((?:\?(?:<?[:=!]|<\w+>))?|(?:[?*+]|\{[\d,]+\})\??|./gs;
const QUANTIFIER = /^(?:[?*+]|\{\d)/;
const PLAIN = /^[a-z :_-]$/i;
const LOOKAROUND = /^\(\?<?[=!]$/;

const shortest = (texts: string[]): number => Math.min(...texts.map(({ length }) => length));

/** Lists of lower-case texts. Every match holds one text of each list, and the list of the longest comes first. */
export type Cues = string[][];

export type Reader = RegExp | { cues: Cues };

export function cuesOf(pattern: string): Cues {
  const tokens = pattern.match(TOKEN) ?? [];
  let at = 0;
  function sequence(): Cues {
    let run = [""];
    const cues = [run];
    for (let token = tokens[at]; token && token !== "|" && token !== ")"; token = tokens[at]) {
      const opened = ++at;
      const group = token.startsWith("(") ? alternatives() : [];
      const certain = !QUANTIFIER.test(tokens[at] ?? "") && !LOOKAROUND.test(token);
      if (certain && PLAIN.test(token)) for (const place of run.keys()) run[place] += token.toLowerCase();
      else {
        // What follows `(?:bad|wrong)` lengthens each of them.
        const plain =
          certain &&
          group.length === 1 &&
          tokens.slice(opened, at - 1).every((each) => PLAIN.test(each) || each === "|");
        run = (plain && group[0]) || [""];
        cues.push(...(certain && !plain ? group : []), run);
      }
    }
    return cues
      .sort((a, b) => shortest(b) - shortest(a))
      .filter((texts, rank) => !rank || shortest(texts) > 1);
  }
  function alternatives(): Cues {
    const all = [sequence()];
    while (tokens[at++] === "|") all.push(sequence());
    return all.length > 1 ? [all.flatMap(([best = []]) => best)] : all.flat();
  }
  return alternatives();
}

export const holdsCues = (lowered: string, cues: Cues): boolean =>
  cues.every((texts) => texts.some((text) => lowered.includes(text)));
