import type { Scalar } from "../calls/json.ts";
import { perObject } from "../memo.ts";
import type { Param } from "../runtime/contract.ts";
import { proseOf, takesCommas } from "./prose.ts";
import { FORMATS, SCALES } from "./values.ts";
import { keyOf } from "./words.ts";

const MAX_CODES = 12;
const WORD = "[\"'`]?[A-Za-z][\\w-]*[\"'`]?";
const PROSE_LIST = new RegExp(
  `(?:^|[:(] ?|one of |either )(${WORD}(?:(?:,| ?[|/]|,? or) ?${WORD})+)(?=$|[.;)]| [([])`,
);

/** The values that a parameter takes: as listed, else as its description runs through them. */
export const choicesOf = perObject((param: Param): Scalar[] => {
  const listed = param.values ?? param.items?.values;
  if (listed) return listed;
  const prose = proseOf(param);
  const list = /e\.g\.|such as|example|\blike\b|\betc\b/i.test(prose)
    ? undefined
    : PROSE_LIST.exec(prose)?.[1];
  const words = list?.replace(/["'`]/g, "").split(/,? or | ?[,|/] ?/) ?? [];
  // "Name or id" describes one value.
  return words.length > 2 || !prose.startsWith(list ?? "") ? words : [];
});

export const isSwitch = ({ type }: Param): boolean => type === "switch" || type === "boolean";

export const holdsMany = (param: Param): boolean =>
  !isSwitch(param) && (param.type === "array" || param.repeats === true || takesCommas(param));

/** It can stand in a template as it is. */
export const isPlainWord = (value: unknown): boolean => /^\w[\w.-]*$/.test(`${value}`);

export const formatsOf = (param: Param): string[] =>
  choicesOf(param).flatMap((value) =>
    FORMATS.some(({ names }) => names.includes(`${value}`)) ? `${value}` : [],
  );

function numbersOf(param: Param): number[] {
  const listed = choicesOf(param).map(Number);
  if (listed.length > 0) return listed.every(Number.isInteger) ? listed.toSorted((a, b) => a - b) : [];
  const range = /\b(\d)(?: \([^)]*\))? ?(?:-|–|\.\.|to|<=x<=) ?(\d)\b/.exec(proseOf(param));
  const [low, high] = [param.minimum ?? Number(range?.[1]), param.maximum ?? Number(range?.[2])];
  return high - low < MAX_CODES ? Array.from({ length: high - low + 1 }, (_, at) => low + at) : [];
}

const CODE = "(?<![\\w.-])[\"'`]?(?<code>-?\\w+)[\"'`]?";
const LABEL = "(?<label>[A-Za-z][A-Za-z_-]*(?: [A-Za-z][A-Za-z-]*){0,2}?)";
const END = "(?= ?(?:$|[,;.)(|/]|or |and |\\w+ ?[=:]))";
const NOTATIONS = [
  `${CODE}(?: ?[=:] ?| - | is | means | for )(?:the )?${LABEL}${END}`,
  `${CODE} \\(${LABEL}\\)`,
  `(?<=^|[,;:(] ?|or )${LABEL}(?: \\(| ?[=:] ?)${CODE}(?=$|[,;.)])`,
  `(?<=^|[,;:(] ?)${CODE} ${LABEL}(?=$|[,;.)])`,
].map((notation) => new RegExp(notation, "g"));

/** `1 = urgent`, `C (chilled)`, `low: 4`: each code with its label as a key. */
function spelledOut(param: Param): [string, string][] {
  const listed = [...choicesOf(param), ...numbersOf(param)].map(String);
  const isCode = (code: string): boolean =>
    listed.length > 0 ? listed.includes(code) : /^(-?\d+|[A-Z]{1,3})$/.test(code);
  const found = NOTATIONS.map((notation, at) => {
    const pairs = [...proseOf(param).matchAll(notation)]
      .map(({ groups }): [string, string] => [groups?.code ?? "", keyOf(groups?.label ?? "")])
      .filter(([code]) => isCode(code));
    // Bare pairs may be quantities, as in "1 day, 2 weeks", unless they run through a whole list.
    return at === NOTATIONS.length - 1 && (pairs.length < 3 || pairs.length < new Set(listed).size)
      ? []
      : pairs;
  });
  return found.reduce((best, pairs) => (pairs.length > best.length ? pairs : best));
}

const TOP = /^(most-|highest|top$|urgent|critical)/;
const BOTTOM = /^(least-|lowest)/;

/** "1 is the most pressing, 0 is none" places the usual words on the rest of the numbers. */
function onScale(param: Param, told: [string, string][]): [string, string][] {
  if (!/prio|severity|urgency/i.test(param.name)) return [];
  const none = told.find(([, label]) => /^(none|no-|unset)/.test(label))?.[0];
  const levels = numbersOf(param)
    .map(String)
    .filter((code) => code !== none);
  const at = (end: RegExp): string | undefined => told.find(([, label]) => end.test(label))?.[0];
  if (at(TOP) === levels.at(-1) || at(BOTTOM) === levels[0]) levels.reverse();
  else if (at(TOP) !== levels[0] && at(BOTTOM) !== levels.at(-1)) return [];
  const scale =
    levels.length === 3 ? SCALES[0]?.slice(1) : SCALES.find(({ length }) => length === levels.length);
  const pairs = (scale ?? []).map((word, place): [string, string] => [levels[place] ?? "", word]);
  const agrees = ([code, word]: [string, string]): boolean =>
    told.every(([other, label]) =>
      label === word ? other === code : other !== code || TOP.test(label) || BOTTOM.test(label),
    );
  return pairs.every(agrees) ? pairs : [];
}

/** The words that a description gives to codes, each with the value to send. */
export function legendOf(param: Param): [Scalar, string][] {
  const told = spelledOut(param);
  const scaled = onScale(param, told);
  const counted = [param.type, param.items?.type].some((type) => type === "integer" || type === "number");
  const sent = (code: string): Scalar =>
    choicesOf(param).find((value) => `${value}` === code) ?? (counted ? Number(code) : code);
  if (told.length < 2 && scaled.length === 0) return [];
  return [...scaled, ...told]
    .filter(
      ([code, label]) =>
        !/^(most|least)-/.test(label) && label !== "default" && (!counted || /^-?\d+$/.test(code)),
    )
    .map(([code, label]) => [sent(code), label]);
}

const EXAMPLES = /\b(?:e\.g\.|eg|such as|like|examples?)[:,]? (.*)/i;

/** The units of each example, as written: `m` and `s` for `3m20s`. */
export function examplesOf(param: Param): string[][] {
  const isText = choicesOf(param).length === 0 && (param.type ?? "string") === "string";
  const amounts = isText && EXAMPLES.exec(proseOf(param))?.[1]?.match(/(?<![\w:.-])(\d+(\.\d+)?[a-zL]+)+\b/g);
  return (amounts || []).map((amount) => amount.match(/[a-zL]+/g) ?? []);
}
