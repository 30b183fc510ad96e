import { ARGV_SENTENCES, isArgvRefusal } from "./argv/findings.ts";
import { QUOTED_LINE } from "./argv/parsers.ts";
import { isShellRefusal } from "./argv/shells.ts";
import { cueFinder, cueSieve, type Reader } from "./cues.ts";
import { VALIDATOR_WORDINGS } from "./json/dialects/index.ts";
import { RELAYED_REFUSAL } from "./json/in-shell.ts";
import { issuesOnLine } from "./json/issues.ts";
import { plainLines } from "./text.ts";

/** How to find, in output too long to keep, the lines that a dialect could read. */
export interface RefusalFinder {
  /** Matches somewhere in each such line. */
  cue: RegExp;
  confirms(line: string, cue: string): boolean;
}

function finder(readers: Reader[], reads: (line: string) => boolean): RefusalFinder {
  const passes = cueSieve(readers);
  return {
    cue: new RegExp(cueFinder(readers), "gi"),
    confirms: (line, cue) => passes(line, cue) && plainLines(line).some(reads),
  };
}

/** Contracts are read from usage texts too. */
const KEPT = [RELAYED_REFUSAL, /^\s*(?:ERROR: )?usage:/i];

const WORDED = finder(
  [...ARGV_SENTENCES, ...KEPT],
  (line) => KEPT.some((kept) => kept.test(line)) || isArgvRefusal(line),
);

export const SHELL_REFUSALS: RefusalFinder = {
  cue: WORDED.cue,
  // Most cues stand in source code that a reader printed, which diagnosis passes over too.
  confirms: (line, cue) =>
    (!QUOTED_LINE.test(line) || isShellRefusal(line) || RELAYED_REFUSAL.test(line)) &&
    WORDED.confirms(line, cue),
};

export const JSON_REFUSALS = finder(VALIDATOR_WORDINGS, (line) =>
  issuesOnLine([line], 0).some((readings) => readings.length > 0),
);
