import type { Invocation } from "../../calls/invocation.ts";
import type { Diagnosis, Mistake } from "../../diagnose/mistake.ts";
import { isLookUp } from "../../diagnose/programs.ts";
import { likeness } from "../../diagnose/retries/likeness.ts";
import { isWithin, partsOf } from "../../diagnose/retries/parts.ts";
import type { Knowledge } from "../../diagnose/session.ts";
import { estimateTokens } from "../../diagnose/tokens.ts";
import type { StoredCall } from "../calls/rows.ts";
import type { Handling, Handlings } from "./handling.ts";
import { type Act, actsOf, type Hit } from "./hits.ts";
import { isPrecaution } from "./precaution.ts";

/** One call of a session: as it was written, what a runtime did, and the diagnosis of what ran. */
export interface Turn {
  call: StoredCall;
  handling: Handling | undefined;
  diagnosis: Diagnosis;
}

const CALLS_SEARCHED = 10;
const SOON_MS = 600_000;
/** Advice may lead to another command altogether, so little likeness is asked of the next attempt. */
const ANOTHER_ATTEMPT = 0.3;
const SAME_AGAIN = 0.78;

const alike = (invocation: Invocation, later: Invocation): number =>
  likeness({ kind: "other", token: null, error: "", invocation }, later);

const written = ({ call }: Turn): string => JSON.stringify([call.commands, call.name, call.input]);

/** The same agent's next calls of the tool, once it had seen the result. */
function turnsAfter(turns: Turn[], index: number, { call, diagnosis }: Turn): Turn[] {
  return turns
    .slice(index + 1, index + 1 + CALLS_SEARCHED)
    .filter(
      (later) =>
        later.call.agent === call.agent &&
        (call.batch === null || later.call.batch !== call.batch) &&
        (later.call.time ?? 0) - (call.time ?? 0) <= SOON_MS &&
        later.diagnosis.main.tool === diagnosis.main.tool &&
        !isLookUp(later.diagnosis.main),
    );
}

function worked({ call, handling, diagnosis }: Turn): boolean | null {
  if (handling?.outcome === "reject" || call.status === "failed") return false;
  return call.status === "ok" ? diagnosis.mistakes.length === 0 : null;
}

/** Repeating a call word for word is polling; saying it another way means that the answer did not satisfy. */
function triedAgain(turn: Turn, next: Turn | undefined): boolean {
  if (!next || written(next) === written(turn)) return false;
  const [first, second] = [turn.diagnosis.main, next.diagnosis.main];
  return Math.min(alike(first, second), alike(second, first)) >= SAME_AGAIN;
}

export type Outcomes = Act & Pick<Hit, "worked" | "suspect" | "tokens">;

/** What each rule did to `turns[index]`, and what came of it. */
export function followUp(
  turns: Turn[],
  index: number,
  handlings: Handlings,
  knowledge: Knowledge,
): Outcomes[] {
  const turn = turns[index];
  if (!turn?.handling) return [];
  const { call, handling, diagnosis } = turn;
  const acts = actsOf(handling.outcome, handling.steps, handlings.effects);
  if (acts.length === 0) return [];
  const later = turnsAfter(turns, index, turn);
  const attempt = later.find((each) => alike(diagnosis.main, each.diagnosis.main) >= ANOTHER_ATTEMPT);
  const ended = call.status === "ok" || call.status === "failed";
  const clean = ended && diagnosis.mistakes.length === 0;
  const absorbing = acts.filter(({ effect, ruleId }) => {
    if (effect !== "rewritten" || !clean) return false;
    const rule = handling.bundle?.rules.find(({ id }) => id === ruleId);
    return !rule || !isPrecaution(rule, diagnosis.invocations, handlings.remedies, knowledge);
  });
  // A precaution must not take the call from the rule that absorbed its mistake.
  const last = acts.find(({ decisive }) => decisive);
  const decisive = last?.effect === "rewritten" ? (absorbing.at(-1) ?? last) : last;
  return acts.map((act) => {
    const advised = act.effect === "rejected" || act.effect === "hinted";
    return {
      ...act,
      effect: absorbing.includes(act) ? "absorbed" : act.effect,
      decisive: act === decisive,
      worked: advised ? (attempt ? worked(attempt) : null) : worked(turn),
      suspect: act.effect === "rewritten" && clean && call.status === "ok" && triedAgain(turn, later[0]),
      // Where the call holds mistakes, they bear its cost.
      tokens:
        act.effect === "rejected" && diagnosis.mistakes.length === 0
          ? (call.tokens ?? estimateTokens(written(turn).length)) + estimateTokens(call.outputSize)
          : 0,
    };
  });
}

/** The rule that wrote the very word which the tool then refused, or gave a value the type that it refused. */
export function ruleAtFault(turn: Turn, { kind, token, param, invocation }: Mistake): string | null {
  const { handling } = turn;
  if (!handling?.ran || !token) return null;
  const wordsIn = (text: string): string[] => text.split(/[^\p{L}\d_-]+/u);
  const holds = (text: string, part: string): boolean =>
    wordsIn(part).every((word) => wordsIn(text).includes(word));
  const changes = handling.steps.filter(
    ({ rule, observed, layer }) => rule && !observed && layer !== "execute",
  );
  // In `--rank high`, it is the caller's `high` that is no number, whichever rule renamed the flag.
  const value =
    kind === "wrong_type" ? partsOf(invocation).parts.find((part) => isWithin(part, param))?.value : null;
  const refused = value ?? token;
  const blamed = holds(written(turn), refused)
    ? changes.findLast(({ layer, note }) => value && layer === "normalize" && holds(note, token))
    : changes.findLast(({ note }) => holds(note, refused) || holds(note, token));
  return blamed?.rule ?? null;
}
