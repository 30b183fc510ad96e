import type { Json } from "../../calls/json.ts";
import { symbolsOfUnit } from "../../lexicon/units.ts";

type Row = readonly [of: string, size: number];

/** What each measures, in the smallest unit of that. Months, years and the multiples of a byte have no one size. */
const MEASURES = {
  milliseconds: ["time", 1],
  seconds: ["time", 1e3],
  minutes: ["time", 6e4],
  hours: ["time", 36e5],
  days: ["time", 864e5],
  weeks: ["time", 6048e5],
  milligrams: ["weight", 1],
  grams: ["weight", 1e3],
  kilograms: ["weight", 1e6],
  tonnes: ["weight", 1e9],
  millilitres: ["volume", 1],
  litres: ["volume", 1e3],
  millimetres: ["length", 1],
  centimetres: ["length", 10],
  metres: ["length", 1e3],
  kilometres: ["length", 1e6],
  celsius: ["temperature", 1],
  percent: ["percentage", 1],
} as const satisfies Record<string, Row>;
const EPOCHS = { "epoch-seconds": 1e3, "epoch-milliseconds": 1 };

export type Measure = keyof typeof MEASURES;
/** What a number counts. */
export type Unit = Measure | keyof typeof EPOCHS;

export const MEASURE_UNITS = Object.keys(MEASURES) as [Measure, ...Measure[]];
export const UNITS = [...MEASURE_UNITS, ...Object.keys(EPOCHS)] as [Unit, ...Unit[]];

export const isMeasure = (unit: Unit): unit is Measure => unit in MEASURES;

/** `time`, `weight`, `volume`… */
export const measuredBy = (unit: Measure): string => MEASURES[unit][0];

export const unitsLike = (unit: Measure): Measure[] =>
  MEASURE_UNITS.filter((other) => measuredBy(other) === measuredBy(unit));

export const measureNamed = (word: string, among: Measure[] = MEASURE_UNITS): Measure | undefined =>
  among.find((unit) => symbolsOfUnit(unit).includes(word));

const AMOUNT = /(\d{1,12}(?:\.\d{1,6})?) ?([a-zLC°%]+) ?/g;
const ISO_SPAN = /^P(\d+W)?(\d+D)?(?:T(\d+H)?(\d+M)?(\d+S)?)?$/;
const PERIODS = new Map(Object.entries({ hourly: "1h", daily: "1d", weekly: "1w" }));

const sizeOf = (count: number, unit: Measure | undefined): number =>
  unit ? Math.round(count * MEASURES[unit][1] * 1e6) / 1e6 : Number.NaN;

/** `2h`, `1h 30m`, `daily`, `PT1H30M` or `2.5kg`, in the smallest of these units. */
function amountOf(written: string, units: Measure[]): number {
  const text = ISO_SPAN.exec(written)?.slice(1).join("").toLowerCase() ?? PERIODS.get(written) ?? written;
  if (text === "" || text.length > 60 || text.replace(AMOUNT, "") !== "") return Number.NaN;
  return [...text.matchAll(AMOUNT)].reduce(
    (sum, [, count, word = ""]) => sum + sizeOf(Number(count), measureNamed(word, units)),
    0,
  );
}

// A time of day with no zone is a different moment on each machine.
const INSTANT = /^(\d{4}-\d\d-\d\d)(?:T\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?(?:Z|[+-]\d\d:\d\d))?$/;

function instantOf(text: string): number {
  const day = INSTANT.exec(text)?.[1];
  // `Date` rolls 30 February over into March.
  return day && new Date(day).toJSON()?.startsWith(day) ? Date.parse(text) : Number.NaN;
}

const whole = (count: number): number | undefined => (Number.isSafeInteger(count) ? count : undefined);

const numberIn = (value: Json): number =>
  typeof value === "number" || (typeof value === "string" && /^\d{1,15}(\.\d{1,6})?$/.test(value))
    ? Number(value)
    : Number.NaN;

/**
 * An amount or date as a whole number of `unit`; undefined where it is none. A bare number counts `bare`. Only a
 * fraction that the caller wrote in this very unit is kept, and not of a time.
 */
export function countIn(unit: Unit, value: Json, bare?: Measure): number | undefined {
  const text = typeof value === "string" ? value.trim() : "";
  if (!isMeasure(unit)) return whole(instantOf(text) / EPOCHS[unit]);
  const units = unitsLike(unit);
  const size = sizeOf(
    numberIn(value),
    units.find((other) => other === bare),
  );
  const count = (Number.isNaN(size) ? amountOf(text, units) : size) / MEASURES[unit][1];
  return measuredBy(unit) !== "time" && count === Number.parseFloat(text) ? count : whole(count);
}

/** From 1973 to 2286, so that seconds are never taken for milliseconds, nor a year for either. */
const PLAUSIBLE = { from: 1e11, to: 1e13 };

/** An epoch number as an ISO 8601 time in UTC. */
export function dateAt(unit: Unit, value: Json): string | undefined {
  const time = isMeasure(unit) ? Number.NaN : numberIn(value) * EPOCHS[unit];
  const plausible = Number.isInteger(time) && time >= PLAUSIBLE.from && time < PLAUSIBLE.to;
  return plausible ? new Date(time).toISOString().replace(".000Z", "Z") : undefined;
}
