import { DAYS } from "../../lexicon/forms.ts";
import { HOURS, MOMENTS, SETTING_NAMES, SWITCHED_FORMATS } from "../../lexicon/habits.ts";
import { formatsOf, isPlainWord } from "../../lexicon/legend.ts";
import { isDated, proseOf } from "../../lexicon/prose.ts";
import { SAYS } from "../../lexicon/signs.ts";
import { RELATIONS } from "../../lexicon/values.ts";
import { keyOf } from "../../lexicon/words.ts";
import type { Param } from "../../runtime/contract.ts";
import { nodeOf } from "../interface.ts";
import { giving } from "../learn/suffixes.ts";
import { type Hunch, riskAt } from "./hunch.ts";
import { isFree } from "./parameters.ts";
import {
  endsInVerb,
  flagsForFiles,
  flagsForPositionals,
  holes,
  positionalForEnd,
  positionalsForEnds,
  type Shape,
} from "./places.ts";
import { type Site, type Survey, stemKey } from "./survey.ts";
import { sensesAmong, wordsForValues } from "./values.ts";

// Templates for a command line that has the right command, and says the right thing in another shape.

/** `NAME=VALUE` and `NAME VALUE`, where the command takes them otherwise. */
function pairs(site: Site): Shape[] {
  const { named, positionals } = site;
  const value = [...named, ...positionals].find((param) => /^val(ue)?$/.test(keyOf(param.name)));
  const [name, ...others] = [...named, ...positionals].filter((param) =>
    SETTING_NAMES.has(keyOf(param.name)),
  );
  if (!name || !value || others.length > 0) return [];
  const before = positionals.filter((param) => param !== name && param !== value);
  const inOrder = [...before, name, value].every((param, at) => (param.position ?? at) === at);
  if (!inOrder || before.some((param) => !param.required)) return [];
  const written = (param: Param, hole: string): string =>
    param.position === undefined ? `${param.name} ${hole}` : hole;
  const to = [...holes(before), written(name, "{name}"), written(value, "{value}")].join(" ");
  const given =
    name.position === undefined && endsInVerb(site)
      ? ["{name}={value}", "{name} {value}"]
      : ["{name}={value}"];
  return value.required ? given.map((from): Shape => [[...holes(before), from].join(" "), to]) : [];
}

/** `--wind 82` for `--metric wind --value 82`. */
function choicesAsFlags({ named, positionals }: Site): Shape[] {
  const value = named.find(({ name }) => keyOf(name) === "value");
  const [kind, other] = named.filter((param) => param.required && param.values);
  if (!value || !kind || other || positionals.some(({ values }) => values)) return [];
  return wordsForValues(kind)
    .filter(({ word, meaning, rank }) => rank < 2 && isPlainWord(word) && isPlainWord(meaning))
    .map(({ word, meaning }) => [`--${word} {value}`, `${kind.name} ${meaning} ${value.name} {value}`]);
}

/** `--date D` for `--from D --to D`, where the range is said to hold its last day. */
function oneDay({ named, reads }: Site): Shape[] {
  const [from, to] = [/^--(from|since|start)$/, /^--(to|until|end)$/].map((names) =>
    named.find((param) => names.test(param.name) && isDated(param)),
  );
  const isInclusive = to && SAYS.holdsItsEnd.test(proseOf(to)) && !/time/i.test(proseOf(to));
  return reads && from && isInclusive
    ? [...DAYS].map((key) => [`--${key} {day}`, `${from.name} {day} ${to.name} {day}`])
    : [];
}

/** For `A blocks B`: `A --blocks B`, `B blocked-by A`, `A B --type blocks`. */
function relations({ positionals }: Site): Shape[] {
  const [, kind] = positionals;
  const found = kind && positionals.length === 3 ? sensesAmong(RELATIONS, kind) : [];
  const listed = found.flatMap(([, { names }]) => names);
  return found.flatMap(([value, { names, tags }]): Shape[] => {
    const inverse = tags.filter((word) => !listed.includes(word));
    const others = names.filter((word) => word !== value);
    return [
      ...others.map((word): Shape => [`{a} ${word} {b}`, `{a} ${value} {b}`]),
      ...names.map((word): Shape => [`{a} --${word} {b}`, `{a} ${value} {b}`]),
      [`{a} {b} --type ${value}`, `{a} ${value} {b}`],
      ...inverse
        .flatMap((word) => [word, `--${word}`])
        .map((word): Shape => [`{a} ${word} {b}`, `{b} ${value} {a}`]),
    ];
  });
}

/** `--start 2027-01-04T10:30` for `--date 2027-01-04 --time 10:30`. */
export function momentsApart(site: Site, survey: Survey): Hunch[] {
  const [date, time] = [DAYS, HOURS].map((names) => site.named.find(({ name }) => names.has(keyOf(name))));
  if (
    !date ||
    !time ||
    site.prefix ||
    !site.complete ||
    !/hh:mm/i.test(`${time.placeholder} ${proseOf(time)}`)
  )
    return [];
  const to = survey.argv
    ? `${date.name} {y}-{day} ${time.name} {time}`
    : { input: { [date.name]: "{y}-{day}", [time.name]: "{time}" } };
  return [
    ...MOMENTS.flatMap(survey.spell).filter((from) => isFree(from, site, survey)),
    date.name,
    time.name,
  ].map((from) => ({
    rule: { type: "reshape", ...site.scope, from: giving(from, "{y:number}-{day}T{time}"), to },
  }));
}

export function shapeHunches(site: Site, survey: Survey): Hunch[] {
  if (!survey.argv) return [];
  const risk = riskAt(site, survey);
  return [
    positionalForEnd,
    pairs,
    choicesAsFlags,
    oneDay,
    relations,
    flagsForPositionals,
    flagsForFiles,
    positionalsForEnds,
  ]
    .flatMap((find) => find(site, survey))
    .filter(([from]) => from.split(" ").every((word) => !word.startsWith("-") || isFree(word, site, survey)))
    .map(([from, to]) => ({ rule: { type: "reshape", ...site.scope, from, to }, risk }));
}

const SHOWS_AS = /^--?(o|out|output|fmt|as|(out-|output-)?format)$/;

/** `list --json` for `--output json list`, where only the program itself takes a format. */
export function formatsAhead({ tool, contract, argv, sites, sitesOf }: Survey): Hunch[] {
  const root = argv ? nodeOf(contract, "") : undefined;
  if (!root?.children.size || !sites.every(({ complete }) => complete)) return [];
  const own = new Set(sites.flatMap(({ named }) => named.flatMap(formatsOf)));
  const isUnused = (flag: string): boolean => !root.flags.has(flag) && !sitesOf.has(stemKey(flag));
  return [...new Set(root.flags.values())].flatMap((param) =>
    formatsOf(param)
      .filter((format) => SWITCHED_FORMATS.has(format) && !own.has(format) && SHOWS_AS.test(param.name))
      .flatMap((format) =>
        [`--${format}`, `--format ${format}`, `--output ${format}`]
          .filter((from) => isUnused(from.split(" ")[0] ?? ""))
          .map(
            (from): Hunch => ({
              rule: { type: "reshape", tool, from, to: `${param.name} ${format}`, beforeCommand: true },
            }),
          ),
      ),
  );
}
