import { ARGV_SENTENCES, isArgvRefusal } from "./argv/findings.ts";
import { QUOTED_LINE } from "./argv/parsers.ts";
import { POWERSHELL_ERRORS } from "./argv/powershell.ts";
import { isShellRefusal } from "./argv/shells.ts";
import { CueFinder, lineAround } from "./cue-finder.ts";
import type { Reader } from "./cues.ts";
import { VALIDATOR_WORDINGS } from "./json/dialects/index.ts";
import { RELAYED_REFUSAL } from "./json/in-shell.ts";
import { issuesOnLine } from "./json/issues.ts";
import { SQL_ERRORS } from "./sql.ts";
import { plainLines } from "./text.ts";

/** Finds, in output too long to keep, the next place in a line that a dialect could read; or -1. */
export type RefusalFinder = (text: string, from: number) => number;

function finder(readers: Reader[], reads: (line: string) => boolean): RefusalFinder {
  const cues = new CueFinder(readers);
  return (text, from) => {
    let at = cues.find(text, from);
    for (let last = ""; at >= 0; at = cues.find(text, at + 1)) {
      const line = lineAround(text, at);
      if (line !== last && reads(line)) break;
      last = line;
    }
    return at;
  };
}

/** Contracts are read from usage texts too. */
const KEPT = [RELAYED_REFUSAL, ...SQL_ERRORS, ...POWERSHELL_ERRORS, /^\s*(?:ERROR: )?usage:/i];

export const SHELL_REFUSALS = finder(
  [...ARGV_SENTENCES, ...KEPT],
  (line) =>
    KEPT.some((kept) => kept.test(line)) ||
    // Most cues stand in source code that a reader printed, which diagnosis passes over too.
    ((!QUOTED_LINE.test(line) || isShellRefusal(line)) && plainLines(line).some(isArgvRefusal)),
);

export const JSON_REFUSALS = finder(VALIDATOR_WORDINGS, (line) =>
  issuesOnLine(plainLines(line), 0).some((readings) => readings.length > 0),
);
