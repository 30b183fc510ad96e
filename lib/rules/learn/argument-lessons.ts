import { isCosmetic, isPrecaution, namesSubject } from "../../lexicon/roles.ts";
import { isLabel, isNumeric, isShortFlag } from "../../lexicon/spelling.ts";
import { squash } from "../../lexicon/words.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { joinPath, scoped } from "../paths.ts";
import { isTranslation } from "./differing-values.ts";
import { countedIn, unitInName } from "./measures.ts";
import { type Change, movesAhead, namesAkin, sameValue, spellsSwitch, wraps } from "./pairing.ts";
import { commandWords, droppedSwitches } from "./positions.ts";
import { type Arg, isPositional, textOf } from "./reading.ts";
import { isNeeded, type Study } from "./study.ts";
import { giving, suffixGained, suffixing, suffixRespelled } from "./suffixes.ts";
import { templateFor } from "./templates.ts";
import { valueChange } from "./value-lessons.ts";
import { rewrapped } from "./wrapping.ts";

const MAX_DEFAULT = 60;

function reshape(changes: Change[], study: Study): RuleBody[] {
  const { tool, edit, facts } = study;
  const leading = commandWords(changes, study);
  const command = joinPath(edit.to, ...leading.map(({ from }) => textOf(from?.value)));
  const shape = templateFor(
    { from: command, to: command, changes: changes.filter((change) => !leading.includes(change)) },
    facts,
    (change) => !isNeeded(change, study),
  );
  return shape ? [{ type: "reshape", tool, ...shape }] : [];
}

function whenDropped(from: Arg, study: Study): RuleBody[] {
  const { tool, edit, facts } = study;
  // Only the empty value is dropped: with another, the parameter may be right.
  if ((from.value === "" || from.value === null) && !facts.refusesParam(edit.to, from.param))
    return reshape([{ from }], study);
  const bare = from.value === undefined || typeof from.value === "boolean";
  // A single letter may be one that another build of the program knows.
  if (/^-[^-]/.test(from.param) || isPrecaution(from.param) || !(bare || isCosmetic(from.param))) return [];
  const takesValue = from.param.startsWith("-") && !bare;
  return [{ type: "ignore", tool, ...scoped(edit.to), param: from.param, ...(takesValue && { takesValue }) }];
}

function whenAdded(to: Arg, { tool, edit }: Study): RuleBody[] {
  const value = to.value ?? true;
  const plain = typeof value !== "string" || isLabel(value) || isNumeric(value);
  if (to.opaque || isPositional(to) || namesSubject(to.param) || !plain || textOf(value).length > MAX_DEFAULT)
    return [];
  return [{ type: "default", tool, ...scoped(edit.to), param: to.param, value }];
}

function whenChanged(from: Arg, to: Arg, study: Study): RuleBody[] {
  const { tool, edit, facts } = study;
  const scope = { tool, ...scoped(edit.to) };
  const renamed = from.param !== to.param;
  if (movesAhead({ from, to })) {
    const moved = textOf(from.value) === textOf(to.value) ? reshape([{ from, to }], study) : [];
    return moved.map((rule) => ({ ...rule, beforeCommand: true }));
  }
  const isPlain = [from, to].every(({ param }) => !/^#|\*|^-.*\./.test(param));
  const units = isPlain && suffixRespelled(from, to);
  if (units && !renamed) {
    const [given, written] = [giving(to.param, `{n:number}${units[0]}`), giving(to.param, `{n}${units[1]}`)];
    return [{ type: "reshape", ...scope, from: given, to: written }];
  }
  const suffix = isPlain && suffixGained(from, to);
  if (suffix && !(renamed && facts.hasParam(edit.to, from.param))) {
    // A like name with no unit is renamed whatever its value.
    const apart = renamed && !unitInName(from.param) && namesAkin(from, to);
    return [
      ...(apart ? [{ type: "alias", ...scope, of: "param", from: from.param, to: to.param } as const] : []),
      { type: "reshape", ...scope, ...suffixing(apart ? to.param : from.param, to.param, suffix) },
    ];
  }
  const value = sameValue(from, to) ? null : valueChange(from, to, facts.values(edit.to, to.param));
  if (
    renamed &&
    value?.type !== "coerce" &&
    (spellsSwitch(from, to) || choosesValue(from, to, study) || (wraps(from, to) && !namesAkin(from, to)))
  ) {
    return reshape([{ from, to }], study);
  }
  // Giving up one real parameter and trying another teaches nothing of either.
  if (renamed && facts.hasParam(edit.to, from.param)) return [];
  if (renamed && isShortFlag(from.param) && isShortFlag(to.param)) return [];
  const counted = renamed && value?.type === "coerce" && !isPositional(from) && countedIn(from, to);
  if (counted) return [{ type: "alias", ...scope, of: "param", from: from.param, to: to.param, ...counted }];
  const alias: RuleBody[] = renamed
    ? [{ type: "alias", ...scope, of: "param", from: from.param, to: to.param }]
    : [];
  const text = textOf(from.value);
  const stands = renamed && value?.type === "normalize" && !facts.refusesValue(edit.to, to.param, text);
  const needless = stands && !isNumeric(textOf(to.value)) && facts.values(edit.to, to.param) !== undefined;
  const unrelated =
    stands &&
    !facts.values(edit.to, to.param) &&
    namesSubject(to.param) &&
    squash(text) !== squash(textOf(to.value));
  // `--project alpha` given up for `--limit 50` does not make alpha a word for 50.
  const mapsAcross = renamed && value?.type === "normalize" && !namesAkin(from, to);
  if (mapsAcross && !isPositional(from) && !isPositional(to) && !isTranslation(from, to)) return alias;
  return value && !needless && !unrelated ? [...alias, { ...value, ...scope }] : alias;
}

/** `--overwrite` and `--on-conflict replace`: a switch, and one of the values that a flag lists. */
const choosesValue = (from: Arg, to: Arg, { edit, facts }: Study): boolean =>
  from.value === undefined &&
  !isShortFlag(from.param) &&
  facts.values(edit.to, to.param)?.includes(textOf(to.value)) === true;

/** With nothing else dropped or added, the value that a fix chose stands for the switch that it gave up. */
function withChosenValue(needed: Change[], study: Study): Change[] {
  const [gone, added, ...others] = study.edit.changes.filter(({ from, to }) => !from || !to);
  const [from, to] = [gone?.from, added?.to];
  if (!from || !to || others.length > 0 || !choosesValue(from, to, study)) return needed;
  return needed.flatMap((change) => (change === gone ? { from, to } : change === added ? [] : change));
}

const touchesPositional = ({ from, to }: Change): boolean =>
  [from, to].some((arg) => arg && isPositional(arg));

/** One rule for each change that the call needed; arguments that moved among each other make one template. */
export function argumentLessons(study: Study): RuleBody[] {
  const { rules: wrapping, changes: needed } = rewrapped(
    study.edit.changes.filter((change) => isNeeded(change, study)),
    study,
  );
  const placed = study.edit.changes.filter(touchesPositional);
  const moved = needed.some(
    (change) =>
      touchesPositional(change) && change.from && change.to && change.from.param !== change.to.param,
  );
  const whole = placed.every(({ from, to }) => from && to);
  const single = withChosenValue(needed, study).filter(
    (change) => !touchesPositional(change) || (!moved && change.from && change.to),
  );
  const switches = droppedSwitches(study.edit, study.facts).filter(({ param }) => !isShortFlag(param));
  return [
    ...wrapping,
    ...switches.flatMap((flag) => whenDropped({ ...flag, value: undefined }, study)),
    ...(moved && whole && switches.length === 0 ? reshape(placed, study) : []),
    ...single.flatMap(({ from, to }) => {
      if (from && to) return whenChanged(from, to, study);
      return from ? whenDropped(from, study) : to ? whenAdded(to, study) : [];
    }),
  ];
}
