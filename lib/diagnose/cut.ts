import type { Examined } from "./examine.ts";
import type { Recalled } from "./memory.ts";
import type { Diagnosis } from "./mistake.ts";
import { MAX_CALLS } from "./retries/chain.ts";
import { MAX_LOOKS } from "./retries/unworded.ts";

/** A session's last calls may yet get their results, so nothing is made to depend on them. */
const UNSEALED = 50;
const SHORTEST_TAIL = 100;
export const LONGEST_TAIL = 1000;
/** A session of fewer calls is diagnosed whole. */
export const WORTH_CUTTING = 250;

/**
 * A place at which a session can be cut, so that its tail is diagnosed by itself as it would be in the whole. The
 * calls before it keep their diagnoses for as long as the tail's first `sealed` calls stay as they are, and no
 * `open` agent makes another.
 */
export interface Cut {
  at: number;
  sealed: number;
  open: (string | null)[];
  memory: Recalled;
}

/** How far one agent's calls have been followed back from the seal. */
interface Trail {
  /** In a row, up to `MAX_LOOKS`: no call before such a run can be turned into a mistake by one after it. */
  plain: number;
  /** Calls whose findings no later call can change. */
  firm: number;
}

/** What `cutsIn` needs to know of a call, from before retries were followed. */
export interface Step {
  call: Examined["call"];
  /** An ordinary failure, which its retry may yet show to be a mistake. */
  doubtful: boolean;
  memory: Recalled | null;
}

/** The latest first. */
export function* cutsIn(steps: Step[], diagnoses: Diagnosis[]): Generator<Cut> {
  const end = steps.length - UNSEALED;
  const indexOf = new Map(steps.map(({ call }, index) => [call.key, index]));
  const crossed = new Set<number>();
  const firstOf = new Map<string | null, number>();
  for (const [index, { call }] of steps.entries()) {
    if (!firstOf.has(call.agent)) firstOf.set(call.agent, index);
    for (const { chain } of diagnoses[index]?.mistakes ?? [])
      for (let at = indexOf.get(chain.at(-1) ?? "") ?? 0; at > index; at--) crossed.add(at);
  }
  const active = new Set(steps.slice(end).map(({ call }) => call.agent));
  const trails = new Map<string | null, Trail>();
  for (let at = end - 1; at > 0; at--) {
    const { call, doubtful, memory } = steps[at] ?? {};
    if (!call || !memory) return;
    const trail = trails.get(call.agent) ?? { plain: 0, firm: 0 };
    trails.set(call.agent, trail);
    if (call.status !== "cancelled" && trail.plain >= MAX_LOOKS) trail.firm++;
    else if (call.status !== "cancelled") trail.plain = doubtful ? 0 : trail.plain + 1;
    if (steps.length - at < SHORTEST_TAIL || crossed.has(at)) continue;
    const open = [...firstOf].flatMap(([agent, first]) =>
      first < at && (trails.get(agent)?.firm ?? 0) < MAX_CALLS ? [agent] : [],
    );
    if (!open.some((agent) => active.has(agent))) yield { at, sealed: end - at, open, memory };
  }
}
