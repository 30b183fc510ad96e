import { ENDS } from "../../lexicon/habits.ts";
import { kindOf, verbIndex } from "../../lexicon/verbs.ts";
import { keyOf, squash } from "../../lexicon/words.ts";
import { pathWords } from "../../runtime/commands.ts";
import type { Param } from "../../runtime/contract.ts";
import { countsAlike, namesOfSite } from "./parameters.ts";
import type { Site, Survey } from "./survey.ts";

// The `forgive` rule moves one argument at a time, by its own name. These move several, under any.

export type Shape = [from: string, to: string];

const MAX_MOVED = 3;
const NAMES_EACH = 3;

export const holes = (params: Param[]): string[] => params.map((_, at) => `{arg${at + 1}}`);

/** After a noun, the first of several bare words may be a verb: `config get KEY`. */
export const endsInVerb = ({ command }: Site): boolean => verbIndex(pathWords(command).slice(-1)) === 0;

/** `SKU --from A --dest B` for `SKU A B`. */
export function flagsForPositionals(site: Site, survey: Survey): Shape[] {
  const { positionals } = site;
  if (positionals.length < 2 || positionals.some(({ required, repeats }) => !required || repeats)) return [];
  const others = namesOfSite(site, survey).filter(
    ({ word, meaning }) => !word.startsWith("-") && countsAlike(word, meaning.param),
  );
  const all = holes(positionals);
  const shapes: Shape[] = [];
  let tails: string[][] = [[]];
  for (const [at, param] of [...positionals.entries()].slice(-MAX_MOVED).reverse()) {
    const own = param.values && param.name.includes(",") ? [] : [keyOf(param.name)];
    const names = [...own, ...others.flatMap(({ word, meaning }) => (meaning.param === param ? word : []))];
    tails = names
      .slice(0, NAMES_EACH)
      .flatMap((name) => tails.map((tail) => [`--${name} ${all[at]}`, ...tail]));
    for (const tail of tails) shapes.push([[...all.slice(0, at), ...tail].join(" "), all.join(" ")]);
  }
  return shapes;
}

/** `convert A --output B` and `convert --input A --output B`, for `convert SRC DST`. */
export function flagsForFiles({ positionals, command }: Site): Shape[] {
  const isEnds =
    positionals.length === 2 &&
    positionals.every(
      ({ name, required, repeats }, at) => required && !repeats && ENDS[at]?.has(squash(name)),
    );
  const given = ["{a} --output {b}", "{a} --out {b}", "{a} -o {b}", "--input {a} --output {b}"];
  // Elsewhere `--output` chooses a format.
  return isEnds && kindOf(pathWords(command).at(-1) ?? "") === "convert"
    ? given.map((from) => [from, "{a} {b}"])
    : [];
}

/** `A B` for `--from A --to B`, the one pair whose order goes without saying. */
export function positionalsForEnds(site: Site): Shape[] {
  const { named, positionals } = site;
  const required = named.filter((param) => param.required);
  const [from, to] = ENDS.map((names) => required.find(({ name }) => names.has(squash(name))));
  if (
    !from ||
    !to ||
    !endsInVerb(site) ||
    required.length > 2 ||
    positionals.some((param) => !param.required || param.repeats)
  )
    return [];
  const before = holes(positionals);
  return [
    [[...before, "{from} {to}"].join(" "), [...before, `${from.name} {from} ${to.name} {to}`].join(" ")],
  ];
}

/** `move 7 B` for `move 7 --to B`. */
export function positionalForEnd(site: Site): Shape[] {
  const { named, positionals, command } = site;
  const ends = named.filter(({ name }) => ENDS.some((names) => names.has(squash(name))));
  const moves = kindOf(pathWords(command).at(-1) ?? "") === "move";
  const [to] = ends.length === 1 && ENDS[1]?.has(squash(ends[0]?.name ?? "")) ? ends : [];
  if (!to || to.required || !moves || positionals.length !== 1 || positionals[0]?.repeats) return [];
  return [["{arg1} {to}", `{arg1} ${to.name} {to}`]];
}
