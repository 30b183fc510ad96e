import { isNumeric } from "../../lexicon/spelling.ts";
import { isUnit } from "../../lexicon/units.ts";
import { wordsIn } from "../../lexicon/words.ts";
import {
  countIn,
  dateAt,
  MEASURE_UNITS,
  type Measure,
  measureNamed,
  UNITS,
  type Unit,
} from "../../runtime/normalize/units.ts";
import { paramOf } from "../interface.ts";
import type { Facts } from "./facts.ts";
import { type Arg, textOf } from "./reading.ts";

/** `g`, `min` and `day` in a name are seldom units. */
const measuresIn = (text: string): Measure[] => [
  ...new Set(wordsIn(text).flatMap((word) => (word !== "g" && isUnit(word) && measureNamed(word)) || [])),
];

export const unitInName = (name: string): Measure | undefined => measuresIn(name)[0];

export const withoutMeasures = (name: string): string =>
  wordsIn(name)
    .filter((word) => measuresIn(word).length === 0)
    .join("-");

/** The one unit that a parameter's name, or else its description, gives. */
export function unitNamed(
  command: string,
  name: string,
  { contract }: Pick<Facts, "contract">,
): Unit | undefined {
  const param = paramOf(contract, command, name);
  if (param?.type === "switch" || param?.type === "boolean") return undefined;
  const said = `${param?.name ?? name} ${param?.summary ?? ""}`;
  // "Days to keep" and "in days" say what is counted, as "the day to show" and "default: 30 days" do not.
  const counted =
    said.match(/(?<=^\S+ |\b(?:in|of|many|unix|epoch) |\()([a-z]+s|[km]g|[kcm]m|ml|percent)\b(?![/:-])/gi) ??
    [];
  const own = measuresIn(`${param?.name ?? name} ${param?.placeholder?.replace(/.*(hh|yy|dd).*/, "") ?? ""}`);
  const [span, ...others] = own.length > 0 ? own : measuresIn(counted.join(" "));
  if (others.length > 0 || (own.length === 0 && / in \w+( per |\/)/.test(said))) return undefined;
  if (!/epoch|unix/i.test(said)) return span;
  return UNITS.find((unit) => unit === `epoch-${span}`);
}

/** The unit in which a fix counted the caller's amount or date, as the arithmetic shows. */
export function countedIn(from: Arg, to: Arg): { unit: Unit; fromUnit?: Measure } | undefined {
  const after = textOf(to.value);
  if (from.value === undefined || !isNumeric(after) || after === "0" || after === textOf(from.value))
    return undefined;
  const fromUnit = from.param === to.param ? undefined : unitInName(from.param);
  const unit = UNITS.find((one) => countIn(one, from.value ?? null, fromUnit) === Number(after));
  return unit && { unit, ...(fromUnit && { fromUnit }) };
}

/** The unit of an epoch number that a fix wrote out as a date and time. */
export function writtenOutFrom(from: Arg, to: Arg): Unit | undefined {
  const instant = textOf(to.value).includes("T") && countIn("epoch-milliseconds", textOf(to.value));
  return UNITS.find((unit) => instant && Date.parse(dateAt(unit, from.value ?? null) ?? "") === instant);
}

/** `2000g` and `2kg`, or `90m` and `1h30m`. */
export const isSameAmount = (a: Arg, b: Arg): boolean =>
  MEASURE_UNITS.some((unit) => {
    const count = countIn(unit, a.value ?? null);
    return count !== undefined && count === countIn(unit, b.value ?? null);
  });
