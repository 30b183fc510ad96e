import { plural } from "@/lib/plural.ts";
import { formatCompact, formatCount, formatDuration } from "./format.ts";

interface Definition {
  label: string;
  meaning: string;
  format?: (value: number) => string;
  /** The unit, in a sentence: one, and many. */
  noun?: [one: string, many?: string];
}

const DEFINITIONS = {
  calls: { label: "Calls", noun: ["call"], meaning: "Tool calls. Under a tool, the calls that ran it." },
  mistaken: {
    label: "Wrong calls",
    noun: ["wrong call"],
    meaning: "Calls that hold a mistake, or that a rule refused.",
  },
  mistakes: {
    label: "Mistakes",
    noun: ["mistake"],
    meaning: "Things written wrongly. A call can hold several.",
  },
  retries: {
    label: "Retries",
    noun: ["retry", "retries"],
    meaning: "Later calls spent on a mistake, the fix included.",
  },
  wasted: {
    label: "Wasted calls",
    noun: ["wasted call"],
    meaning: "Calls that failed by a mistake, and detours. Not the fix.",
  },
  tokens: {
    label: "Wasted tokens",
    noun: ["token"],
    format: formatCompact,
    meaning: "What the model wrote and read for the wasted calls.",
  },
  durationMs: {
    label: "Time lost",
    format: formatDuration,
    meaning: "How long the wasted calls ran, up to 30 s each.",
  },
  output: {
    label: "Output tokens",
    format: formatCompact,
    meaning: "Output that the model was shown, at four characters a token.",
  },
  failures: {
    label: "Failures",
    noun: ["failure"],
    meaning: "Calls that failed, and not for how they were written.",
  },
  spent: {
    label: "Tokens spent",
    noun: ["token"],
    format: formatCompact,
    meaning: "What the model wrote and read for those calls.",
  },
  patterns: {
    label: "Patterns",
    noun: ["pattern"],
    meaning: "Groups of mistakes that one rule would answer.",
  },
  sessions: { label: "Sessions", noun: ["session"], meaning: "Runs of an agent." },
  hits: { label: "Hits", noun: ["call"], meaning: "Calls that a released rule acted on." },
  handled: { label: "Mistakes handled", meaning: "Stored mistakes that a backtest absorbs or answers." },
  absorbs: { label: "Mistakes absorbed", meaning: "Stored mistakes that a backtest rewrites away." },
  failed: { label: "Failed", meaning: "Calls that failed, or that a rule refused." },
  absorbed: { label: "Absorbed", meaning: "Calls that a rule rewrote, and that then worked." },
  rules: { label: "Approved rules", meaning: "The rules that a release would hold now." },
} satisfies Record<string, Definition>;

export type FigureName = keyof typeof DEFINITIONS;

/** Each figure's one name and definition. What counts them is in `lib/diagnose/retries/costs.ts` and `TOTALS`. */
export const FIGURES: Record<FigureName, Definition> = DEFINITIONS;

export function formatFigure(name: FigureName, value: number, withNoun?: boolean): string {
  const { format, noun } = FIGURES[name];
  if (!withNoun || !noun) return (format ?? formatCount)(value);
  return format ? `${format(value)} ${noun[0]}${value === 1 ? "" : "s"}` : plural(value, ...noun);
}
