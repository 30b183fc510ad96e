import { abridge } from "../abridge.ts";
import { compareText } from "../calls/json.ts";
import { isRequest } from "../diagnose/requests.ts";
import { groupBy, perObject } from "../memo.ts";
import type { Rule } from "../runtime/rule.ts";
import type { Backtest, BacktestExample, ToolEvidence } from "./evidence.ts";
import { changedWorking } from "./judge/changed-calls.ts";
import { type Rehearsal, type Rig, rigFor, tryCall } from "./judge/rig.ts";
import { judge, type Result } from "./judge/verdict.ts";
import { type Case, casesOf } from "./learn/lessons.ts";
import { showInvocation } from "./learn/reading.ts";
import { countWorking, isScripted } from "./learn/working-calls.ts";
import { costOf, countOf, mistakesIn } from "./tally.ts";

const MAX_EXAMPLES = 5;
const MAX_SHOWN = 400;

const byPattern = perObject((evidence: ToolEvidence) =>
  groupBy(casesOf(evidence), ({ mistake }) => mistake.pattern),
);

const cut = (text: string): string => abridge(text, MAX_SHOWN);

function few(examples: BacktestExample[]): BacktestExample[] {
  const ordered = examples.toSorted(
    (a, b) => a.before.length - b.before.length || compareText(a.before + a.call, b.before + b.call),
  );
  return [...groupBy(ordered, ({ before }) => before).values()]
    .flatMap((same) => same.slice(0, 1))
    .slice(0, MAX_EXAMPLES)
    .map(({ call, before, after }) => ({ call, before: cut(before), after: cut(after) }));
}

export function tryMistake(rig: Rig, of: Case, evidence: ToolEvidence): Result {
  const { invocation, line, error, silent, printed = !silent, kind } = of.mistake;
  // Quoting elsewhere in the line is no answer to a mistake of another kind.
  const rehearsal = tryCall(
    rig,
    invocation,
    kind === "escaping" || isRequest(invocation) ? line : null,
    printed ? error : undefined,
  );
  const result = judge(of, rehearsal, rig.rules, evidence);
  return isScripted(of.mistake) && rehearsal.outcome !== "pass" ? { ...result, fate: "left" } : result;
}

/** A rule speaks to the whole of each pattern that it touches: what it misses there is left. */
function withMissed(touched: Result[], evidence: ToolEvidence): Result[] {
  const seen = new Set(touched.map(({ of }) => of));
  const patterns = new Set(touched.filter(({ direct }) => direct).map(({ of }) => of.mistake.pattern));
  const missed = [...patterns]
    .flatMap((pattern) => byPattern(evidence).get(pattern) ?? [])
    .filter((of) => !seen.has(of));
  const untouched = ({ mistake }: Case): Rehearsal => ({
    outcome: "pass",
    fired: [],
    after: mistake.invocation,
    shown: "",
  });
  return [
    ...touched,
    ...missed.map(
      (of): Result => ({ of, rehearsal: untouched(of), fate: "left", agreement: "silent", direct: true }),
    ),
  ];
}

/** Sums up the mistakes that `rules` touched, less the `spare` ones, and tries them on the working calls. */
export function summarize(
  rules: Rule[],
  rig: Rig,
  touched: Result[],
  evidence: ToolEvidence,
  spare = new Set<Case>(),
): Backtest {
  const isOwn = ({ of }: Result): boolean => !spare.has(of);
  const results = withMissed(touched.filter(isOwn), evidence).filter(isOwn);
  const those = (fate: Result["fate"], some = results): Result[] =>
    some.filter((result) => result.fate === fate);
  const count = (some: Result[]): number => countOf(mistakesIn(some));
  const fates = (some: Result[]): Record<Result["fate"], number> => ({
    absorbed: count(those("absorbed", some)),
    answered: count(those("answered", some)),
    left: count(those("left", some)),
  });
  const shown = (some: Result[]): BacktestExample[] =>
    few(
      some.map(({ of: { mistake }, rehearsal }) => {
        const before =
          mistake.kind === "escaping" && mistake.line ? mistake.line : showInvocation(mistake.invocation);
        return { call: mistake.call, before, after: rehearsal.shown || before };
      }),
    );
  const absorbed = mistakesIn(those("absorbed"));
  const changed = changedWorking(rules, rig, evidence);
  const changedCount = changed.reduce((sum, { call }) => sum + call.count, 0);
  return {
    mistakes: count(results),
    ...fates(results),
    working: Math.max(
      countWorking(
        rules.map(({ command }) => command),
        evidence,
      ),
      changedCount,
    ),
    changed: changedCount,
    retriesSaved: costOf(absorbed, "retries"),
    tokensSaved: costOf(absorbed, "tokens"),
    patterns: [...groupBy(results, ({ of }) => of.mistake.pattern)]
      .map(([pattern, some]) => ({ pattern, ...fates(some) }))
      .sort((a, b) => compareText(a.pattern, b.pattern)),
    examples: {
      absorbed: shown(those("absorbed")),
      answered: shown(those("answered")),
      left: shown(those("left")),
      contradicted: shown(results.filter(({ agreement }) => agreement === "contradicts")),
      changed: few(
        changed.map(({ call, rehearsal }) => ({
          call: call.call,
          before: showInvocation(call.invocation),
          after: rehearsal.shown,
        })),
      ),
    },
  };
}

/** What a whole set of rules would have done to a tool's stored calls. */
export function backtest(rules: Rule[], evidence: ToolEvidence): Backtest {
  const rig = rigFor(rules, evidence);
  const results = casesOf(evidence).map((of) => tryMistake(rig, of, evidence));
  return summarize(
    rig.rules,
    rig,
    results.filter(({ rehearsal }) => rehearsal.fired.length > 0),
    evidence,
  );
}
