import type { Call } from "../../calls/call.ts";
import type { Cost } from "../mistake.ts";
import { estimateTokens } from "../tokens.ts";

/** A call's mistakes, each with the calls that it led to. */
export interface Spending {
  call: Call;
  mistakes: { steps: Call[]; fixed: boolean; silent: boolean }[];
}

/** A model's pace in writing, for logs without times. */
const MS_PER_TOKEN = 20;

/** What the model wrote for a call, and what it then had to read. */
function spentOn(call: Call): Cost {
  const written =
    call.tokens ?? estimateTokens(call.commands.join("\n").length || JSON.stringify(call.input).length);
  return {
    retries: 0,
    tokens: written + estimateTokens(call.outputSize),
    durationMs: Math.round(call.durationMs ?? written * MS_PER_TOKEN),
    estimated: call.tokens === null || call.durationMs === null,
  };
}

function add(cost: Cost, more: Cost, share: number, of: number): void {
  const part = (amount: number): number => Math.floor(amount / of) + (share < amount % of ? 1 : 0);
  cost.tokens += part(more.tokens);
  cost.durationMs += part(more.durationMs);
  cost.estimated ||= more.estimated;
}

/**
 * A mistake costs its own call and the detours after it. The fix counts as a retry, but its tokens
 * would have been spent anyway. A call in several chains is charged to the latest mistake before it.
 */
export function shareCosts(spendings: readonly Spending[]): Cost[][] {
  const counted = new Set<Call>();
  const charged = new Set(spendings.map(({ call }) => call));
  const costsOf = ({ call, mistakes }: Spending): Cost[] => {
    // A silent mistake wasted its call only if that had to be made again.
    const wasteful = mistakes.filter(({ silent, fixed }) => !silent || fixed);
    return mistakes.map((mistake) => {
      const cost: Cost = { retries: 0, tokens: 0, durationMs: 0, estimated: false };
      if (wasteful.includes(mistake)) add(cost, spentOn(call), wasteful.indexOf(mistake), wasteful.length);
      for (const step of mistake.steps) {
        if (!counted.has(step)) cost.retries++;
        counted.add(step);
        if (charged.has(step) || (mistake.fixed && step === mistake.steps.at(-1))) continue;
        charged.add(step);
        add(cost, spentOn(step), 0, 1);
      }
      return cost;
    });
  };
  return spendings.toReversed().map(costsOf).toReversed();
}
