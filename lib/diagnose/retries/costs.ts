import type { Call } from "../../calls/call.ts";
import type { Cost } from "../mistake.ts";
import { estimateTokens, outputTokens } from "../tokens.ts";

/** A call's mistakes, each with the calls that it led to. */
export interface Spending {
  call: Call;
  mistakes: { steps: Call[]; fixed: boolean; silent: boolean }[];
}

/** A model's pace in writing, for logs without times. */
const MS_PER_TOKEN = 20;

/** A wrong call is refused at once. Longer than this, it was waiting for a person, or doing the line's other work. */
const LONGEST_CHARGED_MS = 30_000;

/** What the model wrote for a call, and what it then had to read. */
export function spentOn(call: Call): Omit<Cost, "retries"> {
  const written =
    call.tokens ?? estimateTokens(call.commands.join("\n").length || JSON.stringify(call.input).length);
  return {
    wasted: 1,
    tokens: written + outputTokens(call),
    durationMs: Math.min(LONGEST_CHARGED_MS, Math.round(call.durationMs ?? written * MS_PER_TOKEN)),
    estimated: call.tokens === null || call.durationMs === null,
  };
}

/** Charges one of `of` equal shares of a call, in whole numbers that add up to it. */
function charge(cost: Cost, call: Call, share: number, of: number): void {
  const spent = spentOn(call);
  for (const key of ["wasted", "tokens", "durationMs"] as const)
    cost[key] += Math.floor(spent[key] / of) + (share < spent[key] % of ? 1 : 0);
  cost.estimated ||= spent.estimated;
}

/**
 * A mistake costs its own call and the detours after it. The fix counts as a retry, but would have been
 * made anyway. A call in several chains is charged to the latest mistake before it. A silent mistake,
 * whose call the tool accepted, is charged nothing.
 */
export function shareCosts(spendings: readonly Spending[]): Cost[][] {
  const counted = new Set<Call>();
  const fixes = spendings.flatMap(({ mistakes }) =>
    mistakes.flatMap(({ steps, fixed }) => (fixed ? steps.slice(-1) : [])),
  );
  const settled = new Set([...spendings.map(({ call }) => call), ...fixes]);
  const costsOf = ({ call, mistakes }: Spending): Cost[] => {
    const loud = mistakes.filter(({ silent }) => !silent);
    return mistakes.map((mistake) => {
      const cost: Cost = { retries: 0, wasted: 0, tokens: 0, durationMs: 0, estimated: false };
      if (!mistake.silent) charge(cost, call, loud.indexOf(mistake), loud.length);
      for (const step of mistake.steps) {
        if (!counted.has(step)) cost.retries++;
        counted.add(step);
        if (mistake.silent || settled.has(step)) continue;
        settled.add(step);
        charge(cost, step, 0, 1);
      }
      return cost;
    });
  };
  return spendings.toReversed().map(costsOf).toReversed();
}
