import { perValue } from "../memo.ts";
import { type Sense, sensesOf, wordsOf } from "./thesaurus.ts";
import { singular, wordsIn } from "./words.ts";

/** What callers name a parameter that the tool names by its unit alone, such as `--grams`. */
export const QUANTITIES: Record<string, string[]> = {
  time: ["duration"],
  weight: ["weight", "mass", "amount", "quantity"],
  volume: ["volume", "amount", "quantity"],
  length: ["length", "distance"],
  temperature: ["temperature"],
};

/** Measures, which a caller cannot guess from a name that lacks them. A loose word is one only behind a number. */
const UNITS = `
  ms milliseconds millis msec msecs | seconds secs sec < s | minutes mins < m | hours hrs < h | days < d | weeks wks < w |
  months | years | bytes | kb kilobytes | kib | mb megabytes | mib | gb gigabytes | gib |
  cents pence pennies minor-units | dollars usd | euros eur | percent pct < % | bps basis-points |
  mg milligrams | grams g | kg kilograms kilos kgs | lb lbs pounds | oz ounces | tonnes |
  mm millimeters millimetres | cm centimeters centimetres | metres meters < m | km kilometers kilometres | miles |
  inches | feet ft | ml millilitres milliliters < mL | litres liters < l L | gallons |
  celsius < c C °c °C | fahrenheit | kelvin | watts | kw | kwh | epoch unix |
  tenths | hundredths | thousands | dozens | pallets | cases | fraction
`;

// On first use, since the wrapper pays at each call for what a module builds.
let byName: Map<string, Sense> | undefined;

function unitNamed(word: string): Sense | undefined {
  byName ??= new Map(sensesOf(UNITS).flatMap((unit) => unit.names.map((name) => [name, unit])));
  return byName.get(word);
}

export const isUnit = (word: string): boolean => unitNamed(word) !== undefined;

/** The commonest first; none for a word that is no unit. */
export const spellingsOfUnit = (word: string): string[] => unitNamed(word)?.names ?? [];

/** Every way to write a unit behind a number, the shortest first. */
export const symbolsOfUnit = perValue((name: string): string[] => {
  const unit = unitNamed(name);
  return (unit ? wordsOf(unit) : [])
    .flatMap((word) => (word.length > 2 ? [word, singular(word)] : word))
    .sort((a, b) => a.length - b.length);
});

/** The measures that a text names, each by its first name. */
export function unitsIn(text: string): string[] {
  const words = wordsIn(
    text
      .replace(/e\.g\.|\b(yy|hh|dd[/-]|mm[/:-])[\w:/-]+/gi, "")
      .replace(/\b([KMG]iB|kWh?|kB|mL)\b/g, (unit) => unit.toLowerCase()),
  );
  return [...new Set(words.flatMap((word) => spellingsOfUnit(word).slice(0, 1)))].sort();
}

export const withoutUnits = (name: string): string =>
  wordsIn(name)
    .filter((word) => !isUnit(word))
    .join("-");

/** The name with this unit in place of its own: `weight-kg` and `weight-kilograms`. */
export function inUnit(name: string, unit: string): string[] {
  const spellings = spellingsOfUnit(unit).filter(({ length }) => length > 1);
  return spellings.slice(0, 3).map((spelling) =>
    wordsIn(name)
      .map((word) => (isUnit(word) ? spelling : word))
      .join("-"),
  );
}
