import type { Call } from "../../calls/call.ts";
import type { Examined } from "../examine.ts";
import type { Cost } from "../mistake.ts";
import { estimateTokens, outputTokens } from "../tokens.ts";
import type { Chain } from "./chain.ts";

export type Charged = Chain & { cost: Cost };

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
export function shareCosts(chains: ReadonlyMap<Examined, Chain[]>): [Examined, Charged[]][] {
  const counted = new Set<Examined>();
  const fixes = [...chains.values()].flat().flatMap(({ steps, fix }) => (fix ? steps.slice(-1) : []));
  const settled = new Set([...chains.keys(), ...fixes]);
  const charged = (call: Call, own: Chain[]): Charged[] => {
    const loud = own.filter(({ finding }) => !finding.silent);
    return own.map((chain) => {
      const { silent } = chain.finding;
      const cost: Cost = { retries: 0, wasted: 0, tokens: 0, durationMs: 0, estimated: false };
      if (!silent) charge(cost, call, loud.indexOf(chain), loud.length);
      for (const step of chain.steps) {
        if (!counted.has(step)) cost.retries++;
        counted.add(step);
        if (silent || settled.has(step)) continue;
        settled.add(step);
        charge(cost, step.call, 0, 1);
      }
      return { cost, ...chain };
    });
  };
  return [...chains].reverse().map(([examined, own]) => [examined, charged(examined.call, own)]);
}
