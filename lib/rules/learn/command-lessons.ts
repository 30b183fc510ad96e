import { formHeld } from "../../lexicon/forms.ts";
import { isPrecaution } from "../../lexicon/roles.ts";
import { isLabel, shareWord } from "../../lexicon/spelling.ts";
import { areSynonyms, isHarmless, verbOf, verbOfCommand } from "../../lexicon/verbs.ts";
import { wordsIn } from "../../lexicon/words.ts";
import { pathWords } from "../../runtime/commands.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { hasCommand, nodeOf } from "../interface.ts";
import { lastWordOf } from "../paths.ts";
import { argumentLessons } from "./argument-lessons.ts";
import { isAboutCommand } from "./fault.ts";
import { type Change, isKept, namesAkin, wraps } from "./pairing.ts";
import { type Arg, isPositional, textOf } from "./reading.ts";
import { isNeeded, type Study } from "./study.ts";
import { templateFor } from "./templates.ts";

/** Of what the fix added, the part that says what the missing command said: `start` is `--state started`. */
function constantsOf({ edit, facts }: Study): Change[] {
  const added = edit.changes.flatMap(({ from, to }) => (!from && to ? [to] : []));
  const meant = wordsIn(edit.from).filter((word) => !wordsIn(edit.to).includes(word));
  const says = (arg: Arg): boolean =>
    shareWord(meant, wordsIn(arg.value === undefined || arg.value === true ? arg.param : textOf(arg.value)));
  const required = (arg: Arg): boolean => isPositional(arg) || facts.requires(edit.to, arg.param);
  const chosen = added.filter((arg) => says(arg) || required(arg) || isPrecaution(arg.param));
  const general = verbOfCommand(edit.to) === "update" && verbOfCommand(edit.from) !== "update";
  const givesItsOwn = edit.changes.some(
    ({ from, to }) => from && to && facts.contract.form === "argv" && !isPositional(to),
  );
  if (chosen.length > 0 || !general || givesItsOwn) return chosen.map((to) => ({ to }));
  const listed = added.filter((arg) => facts.values(edit.to, arg.param));
  return (listed.length === 1 ? listed : added).map((to) => ({ to }));
}

/** `issue relation add` → `relation add` is `issue relation` → `relation`, if all of that group is harmless. */
function widestAlias({ edit, facts: { contract } }: Study): { from: string; to: string } {
  const [from, to] = [pathWords(edit.from), pathWords(edit.to)];
  const parent = { from: from.slice(0, -1).join(" "), to: to.slice(0, -1).join(" ") };
  const group = parent.to ? nodeOf(contract, parent.to) : undefined;
  const harmless = [...(group?.children.values() ?? [])].every(({ path, command }) =>
    isHarmless(path, command),
  );
  const lifts = from.at(-1) === to.at(-1) && parent.from && !hasCommand(contract, parent.from);
  return lifts && group?.command?.subcommandsComplete && harmless ? parent : edit;
}

/** The rules that a fix teaches when it ran another command. */
export function commandLessons(study: Study): RuleBody[] {
  const { tool, mistake, edit, facts } = study;
  if (!edit.from || !edit.to) return [];
  const lost = edit.changes.filter(({ from, to }) => from && !to);
  const missing = isAboutCommand(mistake) || edit.from.startsWith(`${edit.to} `);
  if (
    lost.some((change) => (change.from && isPositional(change.from)) || (!missing && isNeeded(change, study)))
  )
    return [];

  const constants = constantsOf(study);
  if (constants.some(({ to }) => to?.value !== undefined && !isLabel(textOf(to.value)))) return [];
  const paired = edit.changes.flatMap(({ from, to }) => (from && to ? [{ from, to }] : []));
  const recast = paired.filter(
    ({ from, to }) =>
      from.param !== to.param &&
      !namesAkin(from, to) &&
      (textOf(from.value) === textOf(to.value) || wraps(from, to)),
  );
  const [before, after] = [lastWordOf(edit.from), lastWordOf(edit.to)];
  const sameOperation =
    areSynonyms(before, after) || (!verbOf(before) && pathWords(edit.to).includes(before));
  // `dump --depth` → `export --levels` is two lessons. In `assign --to` → `update --assignee` the verb names the flag.
  const general = verbOfCommand(edit.to) === "update" && verbOfCommand(edit.from) !== "update";
  const apart = recast.every(
    ({ from, to }) =>
      !general &&
      (isPositional(from)
        ? facts.requires(edit.to, to.param) ||
          verbOfCommand(edit.from) === "read" ||
          formHeld(to.param) === "phrase"
        : !isPositional(to) || verbOfCommand(edit.from) === "add"),
  );
  // Where an argument may stand, only the words after it show that `list` is none.
  const mayBeArgument = edit.from.startsWith(`${edit.to} `) && facts.hasParam(edit.to, "#1");
  if (missing && constants.length === 0 && !mayBeArgument && (sameOperation || apart)) {
    const { from, to } = widestAlias(study);
    return [{ type: "alias", tool, of: "command", from, to }, ...argumentLessons(study)];
  }

  const moved = paired.filter(
    (change) => isPositional(change.from) || isPositional(change.to) || recast.includes(change),
  );
  // A command that exists is only ever redirected together with the argument that it refused.
  if (mayBeArgument && moved.length === 0) return argumentLessons(study);
  if (!missing && !moved.some((change) => isNeeded(change, study))) return [];
  const isIncidental = (change: Change): boolean => isKept(change) || !isNeeded(change, study);
  const shape = templateFor({ ...edit, changes: [...moved, ...constants] }, facts, isIncidental);
  const rest = paired.filter((change) => !moved.includes(change));
  return shape
    ? [
        { type: "reshape", tool, ...shape },
        ...argumentLessons({ ...study, edit: { ...edit, changes: rest } }),
      ]
    : [];
}
