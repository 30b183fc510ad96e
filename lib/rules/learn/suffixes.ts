import type { Json, JsonObject } from "../../calls/json.ts";
import { isNumeric } from "../../lexicon/spelling.ts";
import { symbolsOfUnit } from "../../lexicon/units.ts";
import { squash } from "../../lexicon/words.ts";
import { countIn, MEASURE_UNITS, measureNamed } from "../../runtime/normalize/units.ts";
import type { ReshapeRule, RuleBody } from "../../runtime/rule.ts";
import { writeTemplate } from "../../runtime/template.ts";
import { type Arg, textOf } from "./reading.ts";

// Templates that write a unit behind a number: `--ttl {n:number}` → `--ttl {n}s`.

/** The unit that a bare number lacked: `s`, where `300` was fixed as `300s` or as `5m`. */
export function suffixGained(from: Arg, to: Arg): string | undefined {
  const [number, amount] = [textOf(from.value), textOf(to.value)];
  if (!isNumeric(number) || Number(number) <= 0 || isNumeric(amount)) return undefined;
  const written = amount.startsWith(number) ? amount.slice(number.length) : "";
  if (/^[a-z%]{1,4}$/i.test(written)) return written;
  const unit = MEASURE_UNITS.find((one) => countIn(one, amount) === Number(number));
  return unit && symbolsOfUnit(unit).find((symbol) => /^(?!c$)[a-z]{1,2}$/.test(symbol));
}

/** The two ways to write one unit, where `1MB` was fixed as `1mb` or `10min` as `10m`. */
export function suffixRespelled(from: Arg, to: Arg): [string, string] | undefined {
  const [[, number, given = ""] = [], [, same, written = ""] = []] = [from, to].map(
    ({ value }) => /^([\d.]+)( ?[a-z]+)$/i.exec(textOf(value)) ?? undefined,
  );
  const unit = measureNamed(given.trim());
  const isSame =
    squash(given) === squash(written)
      ? given.trim().length > 1 || given.includes(" ")
      : unit && measureNamed(written, [unit]);
  return number && number === same && given !== written && isSame ? [given, written] : undefined;
}

/** A template that gives one flag, or one key at any depth, its value. */
export function giving(name: string, value: Json): ReshapeRule["from"] {
  if (name.startsWith("-")) return writeTemplate([name, `${value}`]);
  return { input: name.split(".").reduceRight((inner, key) => ({ [key]: inner }), value) as JsonObject };
}

export const suffixing = (from: string, to: string, suffix: string): Pick<ReshapeRule, "from" | "to"> => ({
  from: giving(from, "{n:number}"),
  to: giving(to, `{n}${suffix}`),
});

/** The one flag or key that a template holds, and its value. */
function soleEntry(side: ReshapeRule["from"]): string[] {
  if (typeof side === "string") return side.split(" ");
  const [, keys = "", value = ""] = /^((?:\{"[^"]+":)+)"([^"]+)"\}+$/.exec(JSON.stringify(side.input)) ?? [];
  return side.name || side.rest ? [] : [keys.slice(2, -2).replaceAll('":{"', "."), value];
}

/** What such a template reads and writes; null for any other rule. */
export function suffixingOf(rule: RuleBody): { from: string; to: string; suffix: string } | null {
  if (rule.type !== "reshape") return null;
  const [[from, given = "", more], [to, written = "", further]] = [soleEntry(rule.from), soleEntry(rule.to)];
  const [, hole, suffix] = /^\{(\w+)\}([a-z%]+)$/i.exec(written) ?? [];
  return from && to && suffix && given === `{${hole}:number}` && !more && !further
    ? { from, to, suffix }
    : null;
}
