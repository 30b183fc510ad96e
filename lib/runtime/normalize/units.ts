import type { Json } from "../../calls/json.ts";

/** In milliseconds. Months and years have no one length, so they are never converted. */
const SPANS = { milliseconds: 1, seconds: 1e3, minutes: 6e4, hours: 36e5, days: 864e5, weeks: 6048e5 };
const EPOCHS = { "epoch-seconds": 1e3, "epoch-milliseconds": 1 };

export type Span = keyof typeof SPANS;
/** What a number counts. */
export type Unit = Span | keyof typeof EPOCHS;

export const SPAN_UNITS = Object.keys(SPANS) as [Span, ...Span[]];
export const UNITS = [...SPAN_UNITS, ...Object.keys(EPOCHS)] as [Unit, ...Unit[]];

export const isSpan = (unit: Unit): unit is Span => unit in SPANS;

const SPELLINGS: Record<Span, RegExp> = {
  milliseconds: /^(ms|msecs?|millis|milliseconds?)$/,
  seconds: /^(s|secs?|seconds?)$/,
  minutes: /^(m|mins?|minutes?)$/,
  hours: /^(h|hrs?|hours?)$/,
  days: /^(d|days?)$/,
  weeks: /^(w|wks?|weeks?)$/,
};

export const spanNamed = (word: string): Span | undefined =>
  SPAN_UNITS.find((span) => SPELLINGS[span].test(word));

const AMOUNT = /(\d{1,12}(?:\.\d{1,6})?) ?([a-z]+) ?/g;
const ISO_SPAN = /^P(\d+W)?(\d+D)?(?:T(\d+H)?(\d+M)?(\d+S)?)?$/;
const PERIODS = new Map(Object.entries({ hourly: "1h", daily: "1d", weekly: "1w" }));

/** The milliseconds in `2h`, `1h 30m`, `90 minutes`, `daily` or `PT1H30M`. */
function durationOf(written: string): number {
  const text = ISO_SPAN.exec(written)?.slice(1).join("").toLowerCase() ?? PERIODS.get(written) ?? written;
  if (text === "" || text.length > 60 || text.replace(AMOUNT, "") !== "") return Number.NaN;
  return [...text.matchAll(AMOUNT)].reduce((sum, [, amount, word = ""]) => {
    const span = spanNamed(word);
    return sum + (span ? Math.round(Number(amount) * SPANS[span] * 1000) / 1000 : Number.NaN);
  }, 0);
}

// A time of day with no zone is a different moment on each machine.
const INSTANT = /^(\d{4}-\d\d-\d\d)(?:T\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?(?:Z|[+-]\d\d:\d\d))?$/;

function instantOf(text: string): number {
  const day = INSTANT.exec(text)?.[1];
  // `Date` rolls 30 February over into March.
  return day && new Date(day).toJSON()?.startsWith(day) ? Date.parse(text) : Number.NaN;
}

const numberIn = (value: Json): number =>
  typeof value === "number" || (typeof value === "string" && /^\d{1,15}(\.\d{1,6})?$/.test(value))
    ? Number(value)
    : Number.NaN;

/** A duration or date as a whole number of `unit`; undefined where it is none. A bare number counts `bare`. */
export function countIn(unit: Unit, value: Json, bare?: Span): number | undefined {
  const text = typeof value === "string" ? value.trim() : "";
  const counted = bare ? Math.round(numberIn(value) * SPANS[bare] * 1000) / 1000 : Number.NaN;
  const count = isSpan(unit)
    ? (Number.isNaN(counted) ? durationOf(text) : counted) / SPANS[unit]
    : instantOf(text) / EPOCHS[unit];
  return Number.isSafeInteger(count) ? count : undefined;
}

/** From 1973 to 2286, so that seconds are never taken for milliseconds, nor a year for either. */
const PLAUSIBLE = { from: 1e11, to: 1e13 };

/** An epoch number as an ISO 8601 time in UTC. */
export function dateAt(unit: Unit, value: Json): string | undefined {
  const time = isSpan(unit) ? Number.NaN : numberIn(value) * EPOCHS[unit];
  const plausible = Number.isInteger(time) && time >= PLAUSIBLE.from && time < PLAUSIBLE.to;
  return plausible ? new Date(time).toISOString().replace(".000Z", "Z") : undefined;
}
