import { destroys } from "../../lexicon/destructive.ts";
import { isQuantifier } from "../../lexicon/roles.ts";
import { DIRECTIONS, RELATIONS, STATES } from "../../lexicon/values.ts";
import { groupBy } from "../../memo.ts";
import type { Param } from "../../runtime/contract.ts";
import { nodeOf } from "../interface.ts";
import { scoped } from "../paths.ts";
import { statesLike } from "./hinted-names.ts";
import { type Hunch, mayBeReal, unrivalled } from "./hunch.ts";
import { choicesOf, formatsOf, isSwitch } from "./legend.ts";
import { isFree } from "./parameters.ts";
import {
  endsInVerb,
  flagsForPositionals,
  holes,
  positionalForEnd,
  positionalsForEnds,
  type Shape,
} from "./places.ts";
import { namesInProse } from "./prose.ts";
import { keyOf, type Site, type Survey, stemKey } from "./survey.ts";
import { sensesAmong, wordsForValues } from "./values.ts";

// Templates for a command line that has the right command, and says the right thing in another shape.

export const isPlainWord = (value: unknown): boolean => /^\w[\w.-]*$/.test(`${value}`);

const CHOOSES_KIND = /(^|-)(mode|type|kind|state|status|stage|visibility)$/;
const MAX_SWITCHES = 6;

/** `--json` for `--output json`, `--desc` for `--order desc`, `--paused` for `--state suspended`. */
function switchesForValues({ named }: Site): Shape[] {
  const readings = named.flatMap((param) => {
    const formats = formatsOf(param);
    const telling =
      CHOOSES_KIND.test(keyOf(param.name)) ||
      [STATES, DIRECTIONS].some((senses) => sensesAmong(senses, param).length > 0);
    const words = wordsForValues(param).filter(({ word, rank }) =>
      // `--input-format json` is not what `--json` asks for.
      formats.length > 0
        ? /^(json|csv|yaml)$/.test(word) && !/in(put)?-|from|source/.test(param.name)
        : telling && rank < 2,
    );
    if (formats.length === 0 && choicesOf(param).length > MAX_SWITCHES) return [];
    return [...groupBy(words, ({ meaning }) => `${meaning}`)].flatMap(([value, some]) =>
      some
        .slice(0, 3)
        .map(({ word }) => ({ word: `--${word}`, meaning: `${param.name} ${value}`, rank: 0, value })),
    );
  });
  return unrivalled(readings).flatMap(({ word, meaning, value }): Shape[] =>
    isPlainWord(value) && /^--[a-z]{3}/.test(word) && !destroys(word) && !isQuantifier(word)
      ? [[word, meaning]]
      : [],
  );
}

/** `--format json` for `--json`. */
function valuesForSwitches({ named }: Site): Shape[] {
  return named
    .filter((param) => isSwitch(param) && /^--(json|csv|yaml)$/.test(param.name))
    .flatMap(({ name }) =>
      ["--format", "--output", "-o"].map((flag): Shape => [`${flag} ${name.slice(2)}`, name]),
    );
}

/** `--status pending` for `--pending`, on a listing that has no flag for a state. */
function statesForSwitches({ named, reads }: Site): Shape[] {
  if (!reads || named.some(({ name }) => /stat(e|us)|stage/.test(name))) return [];
  const readings = named
    .filter(isSwitch)
    .flatMap((param) => statesLike(param).map((word) => ({ word, meaning: param.name, rank: 0 })));
  return unrivalled(readings).flatMap(({ word, meaning }) =>
    ["--status", "--state"].map((flag): Shape => [`${flag} ${word}`, meaning]),
  );
}

/** `--no-color` for `--color never`. */
function switchesForNothing({ named, reads }: Site): Shape[] {
  return named.flatMap((param) => {
    const nothing = new Set(
      wordsForValues(param).flatMap(({ word, meaning }) =>
        /^(none|never|off)$/.test(word) ? `${meaning}` : [],
      ),
    );
    const names = new Set([
      keyOf(param.name),
      ...namesInProse(param, reads).filter((key) => !key.includes("-")),
    ]);
    const [value] = nothing;
    return nothing.size === 1 && isPlainWord(value)
      ? [...names].map((name): Shape => [`--no-${name}`, `${param.name} ${value}`])
      : [];
  });
}

const NAME = /^(key|name|field|setting|option|var|variable|property)$/;

/** `NAME=VALUE` and `NAME VALUE`, where the command takes them otherwise. */
function pairs(site: Site): Shape[] {
  const { named, positionals } = site;
  const value = [...named, ...positionals].find((param) => /^val(ue)?$/.test(keyOf(param.name)));
  const [name, ...others] = [...named, ...positionals].filter((param) => NAME.test(keyOf(param.name)));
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

export function shapeHunches(site: Site, survey: Survey): Hunch[] {
  if (!survey.argv) return [];
  const risk = site.complete ? undefined : mayBeReal("flag");
  return [
    switchesForValues,
    switchesForNothing,
    valuesForSwitches,
    statesForSwitches,
    positionalForEnd,
    pairs,
    relations,
    flagsForPositionals,
    positionalsForEnds,
  ]
    .flatMap((find) => find(site, survey))
    .filter(([from]) => from.split(" ").every((word) => !word.startsWith("-") || isFree(word, site, survey)))
    .map(([from, to]) => ({
      rule: { type: "reshape", tool: survey.tool, ...scoped(site.command), from, to },
      risk,
    }));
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
      .filter((format) => /^(json|csv|yaml)$/.test(format) && !own.has(format) && SHOWS_AS.test(param.name))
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
