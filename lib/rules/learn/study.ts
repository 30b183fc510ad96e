import { isLabel, isNumeric } from "../../lexicon/spelling.ts";
import type { MistakeEvidence, ToolEvidence } from "../evidence.ts";
import type { Edit } from "./edit.ts";
import type { Facts } from "./facts.ts";
import { isAtFault, itemsOf, supplies } from "./fault.ts";
import { type Change, isKept, namesAkin, sameValue, spellsSwitch } from "./pairing.ts";
import { isPositional, textOf } from "./reading.ts";
import { suffixGained, suffixRespelled } from "./suffixes.ts";

export interface Study {
  tool: string;
  mistake: MistakeEvidence;
  edit: Edit;
  facts: Facts;
  evidence: ToolEvidence;
}

/** Whether the call needed this change, as against those that a retry makes for reasons of its own. */
export function isNeeded({ from, to }: Change, study: Study): boolean {
  const { mistake, edit, facts } = study;
  if (!from) return supplies(to, mistake);
  if (isKept({ from, to })) return false;
  if (isAtFault(mistake, from) || (!isPositional(from) && facts.refusesParam(edit.to, from.param)))
    return true;
  if (!to) return false;
  if (isPositional(from) !== isPositional(to)) return true;
  // An error about a missing key never names the key that was sent in its place.
  if (from.param !== to.param && supplies(to, mistake)) return true;
  if (from.param !== to.param) {
    if (isPositional(from)) return sameValue(from, to);
    const alike = spellsSwitch(from, to) || (namesAkin(from, to) && textOf(from.value) === textOf(to.value));
    return alike && !facts.hasParam(edit.to, from.param);
  }
  const [before, after] = [textOf(from.value), textOf(to.value)];
  if (facts.values(edit.to, from.param)) {
    return (
      before === after || itemsOf(from.value).some((item) => facts.refusesValue(edit.to, from.param, item))
    );
  }
  const retyped =
    typeof from.value !== typeof to.value ||
    (suffixGained(from, to) ?? suffixRespelled(from, to)) !== undefined;
  return retyped || facts.refusesValue(edit.to, from.param, before) || (isLabel(before) && isNumeric(after));
}
