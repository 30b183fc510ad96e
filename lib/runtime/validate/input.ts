import type { Json } from "../../calls/json.ts";
import { resolveShape, shapeAt } from "../commands.ts";
import { type Input, isNamedBy, type Site, sitesOf } from "../parse/input.ts";
import type { OperationInput } from "../parse/operation.ts";
import type { Refusal } from "../rest.ts";
import { hasRules } from "../run.ts";
import { entriesOf, getAt, renameAt, setAt } from "../serialize/input.ts";
import type { Violation } from "../violations/violation.ts";
import { findViolations } from "../violations.ts";
import { findHits, type Hit, looksEverywhere, refusesWhole, replaceItem } from "./conditions.ts";
import { rejectionMessage } from "./message.ts";

/** Writes the whole call, with this JSON in it, to be pasted; null where that cannot be done. */
export type Paste = (value: Json) => string | null;

function textsIn(value: Json): string[] {
  return typeof value === "object" && value !== null
    ? entriesOf(value).flatMap(([, item]) => textsIn(item))
    : [String(value)];
}

function withChoice(input: Input, keys: readonly string[], item: string, choice: string): Json {
  const shape = shapeAt(input.shape, keys, input.contract);
  const typed = (shape?.values ?? shape?.items?.values)?.find((value) => String(value) === choice) ?? choice;
  const swap = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(swap);
    if (String(value) === item) return typed;
    return typeof value === "string" ? replaceItem(value, item, choice) : value;
  };
  return setAt(input.value, keys, swap(getAt(input.value, keys) ?? null)) ?? input.value;
}

function siteMessage(
  input: Input,
  { keys, shape }: Site,
  { entry: { rule }, item }: Hit,
  paste: Paste,
): string {
  if (item !== undefined) {
    const values = (shape?.items ? resolveShape(shape.items, input.contract) : shape)?.values?.map(String);
    const choices = rule.choices ?? values?.filter((value) => !rule.values?.includes(value));
    const rightCall = (choice: string): string | null => paste(withChoice(input, keys, item, choice));
    return rejectionMessage({ reason: rule.message, wrong: item, choices, rightCall });
  }
  const siblings = shape ? undefined : shapeAt(input.shape, keys.slice(0, -1), input.contract)?.fields;
  const choices = rule.choices ?? siblings?.map((field) => field.name);
  return rejectionMessage({ reason: rule.message, wrong: keys.at(-1), choices });
}

/** The reject rules that name a place in the input. */
export function siteRefusals(input: Input, paste: Paste): Refusal[] {
  const refusals: Refusal[] = [];
  for (const site of sitesOf(input)) {
    if (!isNamedBy(input, site, "reject")) continue;
    const texts = textsIn(site.value);
    for (const hit of findHits(input, () => site.patterns, texts, texts))
      refusals.push({ entry: hit.entry, message: () => siteMessage(input, site, hit, paste) });
  }
  return refusals;
}

export function violationMessage(input: Input, violation: Violation, advice: string, paste: Paste): string {
  const { kind, keys, token, message, allowed, known } = violation;
  const wrong = (kind === "unknown_param" ? keys?.at(-1) : token) ?? "";
  const rightCall = (choice: string): string | null => {
    if (!keys || kind === "wrong_type") return null;
    if (kind !== "unknown_param") return paste(withChoice(input, keys, wrong, choice));
    const taken = getAt(input.value, keys.with(-1, choice)) !== undefined;
    return taken ? null : paste(renameAt(input.value, keys, choice));
  };
  return rejectionMessage({ reason: `${message} ${advice}`, wrong, choices: allowed ?? known, rightCall });
}

export function validateOperation(operation: OperationInput, paste: Paste): Refusal[] {
  if (!hasRules(operation, "reject")) return [];
  const { name, value, contract } = operation;
  const texts = looksEverywhere(operation) ? textsIn(value) : [];
  const refusals = siteRefusals(operation, paste);
  for (const { entry, item } of refusesWhole(operation)
    ? findHits(operation, () => [""], texts, texts)
    : []) {
    const { strict, message: reason, choices } = entry.rule;
    const [violation] = strict && contract ? findViolations({ name, input: value }, contract) : [];
    if (!strict) refusals.push({ entry, message: () => rejectionMessage({ reason, wrong: item, choices }) });
    if (violation)
      refusals.push({ entry, message: () => violationMessage(operation, violation, reason, paste) });
  }
  return refusals;
}
