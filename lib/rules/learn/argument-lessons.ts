import { programIs } from "../../lexicon/programs.ts";
import { isCosmetic, isPrecaution, namesSubject } from "../../lexicon/roles.ts";
import { areAkin, isLabel, isNumeric, isShortFlag } from "../../lexicon/spelling.ts";
import { verbIndex } from "../../lexicon/verbs.ts";
import { squash } from "../../lexicon/words.ts";
import { pathWords } from "../../runtime/commands.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import type { MistakeEvidence, ToolEvidence } from "../evidence.ts";
import { nodeOf, paramOf } from "../interface.ts";
import { joinPath, scoped } from "../paths.ts";
import { isTranslation } from "./differing-values.ts";
import type { Edit } from "./edit.ts";
import type { Facts } from "./facts.ts";
import { isAtFault, itemsOf, supplies } from "./fault.ts";
import { countedIn } from "./measures.ts";
import { type Change, isKept, movesAhead, namesAkin, sameValue, spellsSwitch, wraps } from "./pairing.ts";
import { type Arg, isPositional, textOf } from "./reading.ts";
import { templateFor } from "./templates.ts";
import { valueChange } from "./value-lessons.ts";
import { rewrapped } from "./wrapping.ts";

export interface Study {
  tool: string;
  mistake: MistakeEvidence;
  edit: Edit;
  facts: Facts;
  evidence: ToolEvidence;
}

const MAX_DEFAULT = 60;
const MAX_COMMAND_WORDS = 2;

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
  const retyped = typeof from.value !== typeof to.value;
  return retyped || facts.refusesValue(edit.to, from.param, before) || (isLabel(before) && isNumeric(after));
}

/** Where nothing shows that the command has ended, the plain words that stayed in front are part of it, not holes. */
function commandWords(changes: Change[], { tool, edit, facts }: Study): Change[] {
  const node = nodeOf(facts.contract, edit.to);
  if (programIs(tool, "noSubcommands") || (node?.command?.params && node.children.size === 0)) return [];
  const path = pathWords(edit.to);
  const found: Change[] = [];
  while (path.length < MAX_COMMAND_WORDS && verbIndex(path) < 0) {
    const next = changes.find((change) => change.from?.param === `#${found.length + 1}` && isKept(change));
    const word = textOf(next?.from?.value);
    if (!next || !/^[a-z][a-z:_-]*$/.test(word)) break;
    path.push(word);
    found.push(next);
  }
  return found;
}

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

/**
 * With no contract for the flag, `--stat 104` reads as a flag with a value, and its fix `104` as a move.
 * It is a move only if the flag names the argument, or the value changed places with another.
 */
export function droppedSwitches({ changes, to: command }: Edit, facts: Facts): Arg[] {
  return changes.flatMap(({ from, to }) => {
    if (!from?.guessed || !to || !isPositional(to) || !sameValue(from, to)) return [];
    const printed = paramOf(facts.contract, command, to.param)?.name ?? "";
    const names =
      namesSubject(from.param) ||
      areAkin(from.param, printed) ||
      `-${printed[0]?.toLowerCase()}` === from.param;
    const overtook = changes.some(
      (other) =>
        other.from &&
        other.to &&
        isPositional(other.from) &&
        Number(other.from.at) < Number.parseInt(from.at, 10) &&
        other.to.param > to.param,
    );
    return names || overtook ? [] : [from];
  });
}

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
