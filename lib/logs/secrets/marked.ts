import { keyOfMark } from "../../calls/placeholders.ts";
import { sanchoHome } from "../../home.ts";
import { eachMatch } from "./found.ts";
import { SHORTEST } from "./known.ts";
import { markFor } from "./mark.ts";

/** The ways in which a value is set off from what surrounds it. In each, the group is the value. */
const PIECES = [
  /([^\s]+)/g,
  /([\w-]+)/g,
  /([\w+/.~-]+={0,2})/g,
  /([^\s"'`=:@/,;&()<>[\]{}\\]+)/g,
  /[=:]([^\s"']+)/g,
  /:([^\s:/]+)@/g,
  /(?:^| )-\w(\S+)/g,
  /["'`‘“](?=([^\n"'`’”]+)["'`’”])/g,
  /(?:^|[:=] )(?=([^\n]{1,100})$)/gm,
];
const LONGEST = 4000;

/** The secrets in the texts that this computer's key would have given one of these marks. */
export function secretsMarkedAs(marks: Set<string>, texts: string[]): string[] {
  const key = marks.size > 0 && texts.length > 0 && keyOfMark(markFor(""));
  if (![...marks].some((mark) => keyOfMark(mark) === key)) return [];
  const words = new Set<string>();
  for (const text of new Set(texts)) {
    for (const piece of PIECES) {
      eachMatch(text, piece, ({ 1: word = "" }) => {
        if (word.length >= SHORTEST && word.length <= LONGEST)
          words.add(word).add(word.replace(/[.,;:)]$/, ""));
      });
    }
  }
  const home = sanchoHome();
  return [...words].filter((word) => marks.has(markFor(word, home)));
}
