import type { Param } from "../runtime/contract.ts";
import { actOf, nounOf } from "./acts.ts";
import { participlesOf, verbBehind } from "./deeds.ts";
import { DAYS } from "./forms.ts";
import { TRIED } from "./habits.ts";
import { isSwitch } from "./legend.ts";
import { proseOf } from "./prose.ts";
import type { Setting } from "./signs.ts";
import { verbOfCommand } from "./verbs.ts";
import { keyOf, plural, stemsIn } from "./words.ts";

const NAMED_DAY = /^([a-z]+)-(?:on|date)$|^date-(?:of-)?([a-z]+)$/;

function isDay(param: Param): boolean {
  const key = keyOf(param.name);
  const isNamed = NAMED_DAY.test(key) && !param.values && !/^(depends|based|runs|retry|fail)-/.test(key);
  const isShown = /yyyy-mm-dd(?![t ]hh)/i.test(`${param.placeholder} ${proseOf(param)}`);
  return !isSwitch(param) && (key === "date" || isNamed || isShown);
}

/** `returned-on` and `return-date`, for the day of a verb; `due-on`, for that of another word. */
function daysOf(verb: string, isVerb = false): string[] {
  const done = participlesOf(verb, isVerb || nounOf(verb) !== undefined);
  return [
    ...done.flatMap((word) => [`${word}-on`, word, `${word}-date`, `${word}-at`, `date-${word}`]),
    ...[verb, nounOf(verb) ?? verb].map((word) => `${word}-date`),
    `${verb}-on`,
    ...done.map(() => `${plural(verb)}-on`),
  ];
}

const OTHER_DAYS =
  /\b(birth|born|dob|expir|best.before|due|deadline|ends?\b|until|expect|follow|review|next|return)/i;

/** A day before or after the one on which the command acts, which is what `--date` would say. */
export function isOtherDay(param: Param, { command }: Setting): boolean {
  const word = OTHER_DAYS.exec(`${keyOf(param.name)} ${proseOf(param)}`)?.[0].toLowerCase();
  return word !== undefined && !command.includes(word);
}

/** The words of a command that say what it does: `order ship` orders nothing, though `order add` does. */
export function deedsOf({ command }: Setting): string[] {
  if (verbOfCommand(command) === "add") return stemsIn(command);
  return stemsIn(command.split(" ").at(-1) ?? "").slice(0, 1);
}

/** Other names for a day that a command records: by what happened on it, or as its only one. */
export function namesOfDay(param: Param, site: Setting): string[] {
  if (site.reads || !isDay(param)) return [];
  const key = keyOf(param.name);
  const days = site.named.filter(isDay);
  const word = NAMED_DAY.exec(key)?.slice(1).find(Boolean);
  const verb = word && (verbBehind(word) ?? actOf(word)[0] ?? word.replace(/s$/, ""));
  const isOnly = days.length === 1 && !isOtherDay(param, site);
  // `--received` is the day of receiving only where the tool says no more of it than "date".
  const deeds = isOnly && DAYS.has(key) ? deedsOf(site) : [];
  // With a start beside it, the day on which a thing is due is its end.
  const ends = word === "due" && days.length === 2 && days.some(({ name }) => /start|from/i.test(name));
  return [
    ...(isOnly ? ["date"] : []),
    ...(verb ? daysOf(verb, /(ed|s)$/.test(word)) : []),
    ...deeds.flatMap((deed) => (participlesOf(deed).length > 0 ? daysOf(deed) : [])),
    ...(ends ? TRIED.end : []),
  ];
}
