import { type Applied, type Layers, type Rest, restOf } from "../rest.ts";
import { isStrict } from "../rule.ts";
import { CERTAINTIES, type Certainty, type Leniency, leastOf } from "./mend.ts";

/** Calls tried for one decision. Past it nothing is forgiven, since another reading may be untried. */
const MAX_TRIED = 64;

interface Reading<S> {
  rest: Rest<S>;
  certainty: Certainty;
}

type Read<S> = (state: S) => Layers<S>;

/** A person's own refusal stands, where strictness only refuses what nothing mends. */
const isRefused = <S>({ conflict, refusals }: Rest<S>): boolean =>
  conflict !== undefined || refusals.some(({ entry }) => !isStrict(entry.rule));

/** A default may have taken the place of a name that is still to be mended. */
function withoutDefaults<S>(start: S, rest: Rest<S>, read: Read<S>): Rest<S> {
  return rest.applied.some(({ rule }) => rule.type === "default") ? restOf(start, read, false) : rest;
}

/** The valid calls that mends and other rules, in turn, can make of a faulty one; null where there are too many to try. */
function readingsOf<S>(from: Rest<S>, seen: Leniency<S>, read: Read<S>): Reading<S>[] | null {
  const readings = new Map<string, Reading<S>>();
  let tried = 0;
  const visit = (leniency: Leniency<S>, before: Applied[], sofar: Certainty): void => {
    for (const { next, layer, note, certainty } of leniency.mends()) {
      if (++tried > MAX_TRIED) return;
      const steps = [...before, { layer, note, rule: leniency.entry.rule }];
      const least = leastOf(sofar, certainty);
      const rest = restOf(next, read, true);
      const now = rest.restless || rest.conflict ? null : rest.layers.forgive();
      if (now?.faults.length === 0) {
        const own = least === "guess" && now.destroys() ? "rival" : least;
        const key = now.key();
        const known = readings.get(key)?.certainty ?? "rival";
        if (CERTAINTIES.indexOf(own) <= CERTAINTIES.indexOf(known))
          readings.set(key, { rest: { ...rest, applied: [...steps, ...rest.applied] }, certainty: own });
      } else if (now) {
        const bare = withoutDefaults(next, rest, read);
        const open = bare === rest ? now : bare.layers.forgive();
        if (open && !isRefused(bare)) visit(open, [...steps, ...bare.applied], least);
      }
    }
  };
  visit(seen, from.applied, "sure");
  return tried > MAX_TRIED ? null : [...readings.values()];
}

/** The one valid reading of a call that its contract refuses, where a `forgive` rule is in force and there is one. */
export function forgive<S>(start: S, rest: Rest<S>, read: Read<S>): Rest<S> {
  const seen = isRefused(rest) || rest.layers.isValid?.() ? null : rest.layers.forgive();
  if (!seen || seen.faults.length === 0) return rest;
  // With its defaults too, or a second decision on the result could forgive what the first did not.
  for (const from of new Set([withoutDefaults(start, rest, read), rest])) {
    const leniency = from === rest ? seen : from.layers.forgive();
    const readings = leniency ? readingsOf(from, leniency, read) : [];
    if (readings?.length === 0) continue;
    const [only, other] = readings ?? [];
    return only && !other && only.certainty !== "rival" ? only.rest : from;
  }
  return rest;
}
