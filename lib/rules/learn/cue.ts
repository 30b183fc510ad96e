import { isRedactedOrCut } from "../../calls/placeholders.ts";
import { queryAtFault } from "../../diagnose/queries.ts";
import { undashed } from "../../lexicon/words.ts";
import type { MistakeEvidence } from "../evidence.ts";

const MAX_CUE = 100;
const MIN_CUE = 10;
const MAX_LINE = 500;

/** Where `word` last stands in the line as a word of its own, or -1. */
function findWord(line: string, word: string): number {
  for (let at = line.lastIndexOf(word); at >= 0; at = at === 0 ? -1 : line.lastIndexOf(word, at - 1)) {
    if (!/\w/.test(line.charAt(at - 1) + line.charAt(at + word.length))) return at;
  }
  return -1;
}

/** The error's line, as far as the name at fault; for a surplus argument, which differs each time, up to it. */
function tellingText({ error, token, kind, fix }: MistakeEvidence): string | undefined {
  const lines = error
    .split("\n")
    .map((line) => line.trim().slice(0, MAX_LINE))
    .filter((line) => !/^(usage|or)\b/i.test(line));
  const word = undashed(token ?? "");
  const line = word === "" ? undefined : lines.find((one) => findWord(one, word) >= 0);
  // A validator may name only the key that it missed, which is the one that the fix supplied.
  const missed = kind === "unknown_param" && fix?.replacement;
  if (line === undefined && missed) return lines.find((one) => findWord(one, missed) >= 0);
  if (line === undefined) return kind === "unexpected_argument" || kind === "other" ? lines[0] : undefined;
  const quoted = [`'${token}'`, `"${token}"`].map((text) => line.indexOf(text)).find((found) => found >= 0);
  const end = quoted === undefined ? findWord(line, word) + word.length : quoted + `"${token}"`.length;
  return kind === "unexpected_argument" ? line.slice(0, quoted ?? end - word.length) : line.slice(0, end);
}

/** The part of a mistake's error that a hint can wait for: the same each time, with no path or line number. */
export function cueOf(mistake: MistakeEvidence): string | undefined {
  // Such an error is one sentence, which says more after the name.
  const sentence = queryAtFault(mistake) && mistake.error.replace(/^gh: |\.? Did you mean.*/gs, "");
  const parts = (mistake.silent ? undefined : (sentence ?? tellingText(mistake)))?.split(": ") ?? [];
  return parts
    .map((_, from) => parts.slice(from).join(": ").trim())
    .find(
      (cue) =>
        !cue.startsWith(`${mistake.invocation.tool}: `) &&
        cue.length >= MIN_CUE &&
        cue.length <= MAX_CUE &&
        !/[/\\]|:\d|line \d/.test(cue) &&
        !isRedactedOrCut(cue),
    );
}
