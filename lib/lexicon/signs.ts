import { groupBy } from "../memo.ts";
import type { Param } from "../runtime/contract.ts";
import { ENDS } from "./habits.ts";
import { choicesOf, formatsOf, holdsMany, isSwitch } from "./legend.ts";
import { PARAMETERS } from "./parameters.ts";
import { isDated, proseOf } from "./prose.ts";
import type { Sense } from "./thesaurus.ts";
import { verbOfCommand } from "./verbs.ts";
import { keyOf } from "./words.ts";

/** What the description of a parameter or a command gives away. */
export const SAYS = {
  takesText: /\d[a-z]\b|suffix|duration|date/i,
  ends: /\b(ends?|cancel|delet)/i,
  widens: /\b(includ|also|too\b|as well)/i,
  whoDid: /^who (\w+ed|did|made|took|ran|wrote|gave|sent|paid|sold)\b/i,
  sourceCode: /\b(source|script|snippet|execut|run|python|program)/i,
  holdsItsEnd: /inclusive|on or before|(last|latest) (day|date)/i,
  onlyIfTrue: /\b(only|if true|includ|also)/i,
  onlyRecords: /^(record|log|note)/i,
  takesDown: /^(record|log|note|enter|report|receive)/i,
  showsMany: /^(all|every\w*|which|what|who|totals?|summari[sz]e) /i,
  joinsAnother: /^to (?!.*\b(catalog(ue)?|library|collection|inventory|stock|fleet|register|system)$)/,
  narrowsNothing: /^$|^(now|optionally|matching|(with|and) (its|their))\b|^and( [a-z]+){1,2}s$/,
  narrows:
    /\b(that|whose|which|who|only|without|under|over|below|above|not|next|today|totals?|counts?|sum|summar\w+|stat(s|istics)|average)\b/i,
  showsFigures: /\b(counts|totals?|statistics|stats|usage|metrics|traffic|summar(y|i[sz]e))\b/i,
};

/** What stands around a parameter, and so tells which sense its name has. */
export interface Setting {
  command: string;
  named: Param[];
  positionals: Param[];
  reads: boolean;
}

const SENSES = groupBy(
  PARAMETERS.flatMap((sense) => sense.names.map((name) => ({ name, sense }))),
  ({ name }) => name,
);

function holds({ tags }: Sense, param: Param, site: Setting, argv: boolean): boolean {
  const worded = choicesOf(param).some((value) => /\p{L}/u.test(`${value}`));
  const counted = param.type === "integer" || param.type === "number";
  const facts: Record<string, () => boolean> = {
    switch: () => true,
    monthly: () => /yyyy-mm(?!-)/i.test(`${param.placeholder} ${proseOf(param)}`),
    unnamed: () =>
      !holdsMany(param) &&
      ![...site.named, ...site.positionals].some(({ name }) => /name|title/i.test(name)) &&
      verbOfCommand(site.command) !== "update",
    reads: () => site.reads,
    writes: () => !site.reads,
    dated: () => isDated(param),
    undated: () => !isDated(param),
    listed: () => choicesOf(param).length > 0,
    free: () => choicesOf(param).length === 0 && !counted && param.type !== "object",
    // A command line's help seldom gives a type.
    numeric: () => counted || (argv && !worded),
    text: () => !counted,
    written: () => /\b(write|written|save|output)/i.test(proseOf(param)),
    reached: () =>
      param.required === true ||
      site.named.some(({ name }) => ENDS[0]?.has(keyOf(name))) ||
      /\b(where|destination|dir(ectory)?|folder|path|file)\b/i.test(`${param.placeholder} ${proseOf(param)}`),
    titled: () => site.named.some(({ name }) => keyOf(name) === "title"),
    repoless: () => !site.named.some(({ name }) => /^repo/.test(keyOf(name))),
    uncounted: () => !/\b(number of|how many|quantity)\b/i.test(proseOf(param)),
    placeless: () =>
      !/\b(city|country|zip|postal|province|address)/i.test(
        [proseOf(param), ...site.named.map(({ name }) => keyOf(name))].join(" "),
      ),
    format: () => formatsOf(param).length > 0,
  };
  return tags.includes("switch") === isSwitch(param) && tags.every((tag) => facts[tag]?.());
}

export const sensesAt = (word: string, param: Param, site: Setting, argv: boolean): Sense[] =>
  (SENSES.get(word) ?? []).flatMap(({ sense }) => (holds(sense, param, site, argv) ? sense : []));
