import { forgive } from "./forgive/search.ts";
import { type Applied, type Layers, type Refusal, refusalsOf, restOf } from "./rest.ts";
import { assume, type Run, record, refuse } from "./run.ts";

function validate<S>(run: Run, layers: Layers<S>, [refusal]: Refusal[]): void {
  if (!refusal) return;
  const { rule } = refusal.entry;
  const answer = rule.type === "reject" && rule.strict && layers.forgive()?.answer();
  refuse(run, rule, answer ? `${rule.message} ${answer}` : refusal.message());
}

/** Only for a call that its contract refuses as it was written. */
function refuseOverwrite<S>(run: Run, start: Layers<S>, end: Layers<S>, applied: Applied[]): void {
  const was = start.forgive();
  const refusal = was && was.faults.length > 0 && end.forgive()?.refusal(was.names(), applied);
  if (was && refusal) refuse(run, was.entry.rule, refusal);
}

/**
 * Applies the rules, forgives what is left if it can, and validates. Returns `start` itself when nothing
 * changed, and when the rules never come to rest: half a rewrite is worse than none.
 */
export function settle<S>(run: Run, start: S, read: (state: S) => Layers<S>): S {
  const rest = restOf(start, read, true);
  if (rest.restless) {
    const ids = [...new Set(rest.applied.slice(-16).map(({ rule }) => rule.id))].sort().join(", ");
    record(run, "parse", null, `The rules never come to rest (${ids}), so the call is left as it is.`);
    const layers = read(start);
    validate(run, layers, refusalsOf(layers));
    return start;
  }
  const { state, applied, conflict, layers, refusals } = forgive(start, rest, read);
  for (const { layer, rule, note } of applied) assume(run, layer, rule, note);
  if (conflict) refuse(run, conflict.rule, conflict.message);
  else validate(run, layers, refusals);
  const mayOverwrite = ({ rule }: Applied): boolean =>
    rule.type === "reshape" && (layers.mayOverwrite?.(rule) ?? true);
  if (run.refusal === null && applied.some(mayOverwrite)) refuseOverwrite(run, read(start), layers, applied);
  return state;
}
