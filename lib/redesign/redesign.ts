import { compareText } from "../calls/json.ts";
import { inlineCode } from "../exports/markdown.ts";
import { squash } from "../lexicon/words.ts";
import { groupBy } from "../memo.ts";
import { plural } from "../plural.ts";
import type { MistakeEvidence, ToolEvidence } from "../rules/evidence.ts";
import { defaultItem, placingItem } from "./arguments.ts";
import { removalItems, shorteningItems } from "./bulk.ts";
import { commonest, costOf, type Item, MIN_SESSIONS, type Study, sessionsOf } from "./item.ts";
import { isListedNow, namingItem, wrongName } from "./names.ts";
import { type Observed, workingUses } from "./use.ts";

/** What the pattern is about, and where: `--since` in `issue list`. */
export function subjectOf(mistakes: MistakeEvidence[]): string {
  const values = new Set(mistakes.map((mistake) => squash(wrongName(mistake))));
  const subjects = mistakes.map((mistake) => {
    const { kind, fingerprint } = mistake;
    const { command, param } = fingerprint;
    if (kind === "unknown_command" || kind === "unknown_tool") return inlineCode(wrongName(mistake));
    const isName = ["unknown_flag", "unknown_param", "missing_required"].includes(kind);
    const what = isName
      ? wrongName(mistake)
      : [
          param.startsWith("#") ? "" : param,
          kind === "invalid_value" && values.size === 1 ? wrongName(mistake) : "",
        ]
          .filter(Boolean)
          .join(" ");
    return [what, command || fingerprint.tool].filter(Boolean).map(inlineCode).join(" in ");
  });
  return commonest(subjects)?.text ?? "";
}

function buildingItem(mistakes: MistakeEvidence[], evidence: ToolEvidence): Item | null {
  const done = mistakes.every((mistake) => isListedNow(mistake, evidence));
  const wanted = new Set(mistakes.map(wrongName));
  // It works when it is called another way, whatever the contract says.
  if (!done && workingUses(evidence).some(({ command }) => wanted.has(command))) return null;
  return {
    kind: "build",
    summary: `Build ${subjectOf(mistakes)}.`,
    evidence: `Callers asked for it ${plural(mistakes.length, "time")} in ${plural(sessionsOf(mistakes).length, "session")}, and the contract had nothing like it.`,
    saves: costOf(mistakes),
    mistakes,
    done,
  };
}

/** A look at the help counts as a retry, so an error that sends its reader there takes two. */
function explainingItem(mistakes: MistakeEvidence[], evidence: ToolEvidence): Item | null {
  const hard = mistakes.filter(({ cost, silent }) => cost.retries >= 2 && !silent);
  if (sessionsOf(hard).length < MIN_SESSIONS || 2 * hard.length < mistakes.length) return null;
  // The first failure would remain.
  const detours = hard.map((mistake) => {
    const { wasted = 0, tokens } = mistake.cost;
    const spared = Math.max(wasted - 1, 0);
    return {
      ...mistake,
      cost: { ...mistake.cost, wasted: spared, tokens: wasted && (tokens * spared) / wasted },
    };
  });
  return {
    kind: "explain",
    summary: `Make the error for ${subjectOf(mistakes)} show the call that works.`,
    evidence: `${hard.length} of ${plural(mistakes.length, "time")} it took several retries, or a look at the help, to get past.`,
    saves: costOf(detours),
    mistakes,
    done: mistakes.every((mistake) => mistake.kind.startsWith("unknown_") && isListedNow(mistake, evidence)),
  };
}

/** A pattern gives one item at most, so that no saving is counted twice. */
export function itemFor({ category, mistakes }: Study["patterns"][number], evidence: Observed): Item | null {
  if (sessionsOf(mistakes).length < MIN_SESSIONS) return null;
  // Once the contract has an operation, its pattern is no longer filed as impossible.
  const wasBuilt = mistakes.every((mistake) => !mistake.fix?.replacement && isListedNow(mistake, evidence));
  return (
    placingItem(mistakes, evidence) ??
    (category === "impossible" ? null : namingItem(mistakes, evidence)) ??
    defaultItem(mistakes, evidence) ??
    (category === "impossible" || wasBuilt
      ? buildingItem(mistakes, evidence)
      : explainingItem(mistakes, evidence))
  );
}

const joined = (a: Item, b: Item): Item => ({
  ...a,
  saves: { calls: a.saves.calls + b.saves.calls, tokens: a.saves.tokens + b.saves.tokens },
  mistakes: [...a.mistakes, ...b.mistakes],
  done: a.done && b.done,
});

/** What to change in a tool: what would have saved most calls first, then most tokens. */
export function redesign(study: Study): Item[] {
  const found = study.patterns.flatMap((pattern) => itemFor(pattern, study.evidence) ?? []);
  // One change may answer several patterns: a surplus word, and the flag that is missing for it.
  const items = [...groupBy(found, ({ summary }) => summary).values()].map((same) => same.reduce(joined));
  return [...items, ...removalItems(study), ...shorteningItems(study)].sort(
    (a, b) =>
      b.saves.calls - a.saves.calls || b.saves.tokens - a.saves.tokens || compareText(a.summary, b.summary),
  );
}
