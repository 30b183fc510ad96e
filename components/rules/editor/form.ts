import { type Json, parseJson } from "@/lib/calls/json.ts";
import { messageOf } from "@/lib/errors.ts";
import {
  type AliasRule,
  type CoerceRule,
  MENDS,
  type MendKind,
  type RuleBody,
  type RuleType,
  type When,
} from "@/lib/runtime/rule.ts";
import { ruleBodySchema } from "@/lib/runtime/schema.ts";
import { BLANK_ENTRY, fromValue, toValue, type Value } from "./value.ts";

const TEXTS = [
  "tool",
  "command",
  "from",
  "to",
  "param",
  "path",
  "separator",
  "characters",
  "contains",
  "message",
  "advice",
  "attempts",
  "delayMs",
  "fromName",
  "toName",
  "fromRest",
  "toRest",
  "unit",
  "fromUnit",
  "key",
] as const;
const SWITCHES = [
  "silent",
  "observe",
  "list",
  "takesValue",
  "strict",
  "beforeCommand",
  "expansion",
  "jsonTemplates",
] as const;
export const FACTS = ["os", "shell", "project", "toolVersion"] as const satisfies (keyof When)[];

export type TextField = (typeof TEXTS)[number];
export type SwitchField = (typeof SWITCHES)[number] | MendKind;
export type ListField = (typeof FACTS)[number] | "values" | "choices" | "paths" | "also";
export type ValueField = "mappings" | "value" | "fromInput" | "toInput";

/** The fields of every rule type at once, so that trying another type loses nothing that was typed. */
export type RuleForm = Record<TextField, string> &
  Record<SwitchField, boolean> &
  Record<ListField, string[]> &
  Record<ValueField, Value> & { type: RuleType; of: AliasRule["of"]; coerceTo: CoerceRule["to"] };

export type FormErrors = Partial<Record<keyof RuleForm, string>>;

function keyed<Key extends string, Item>(keys: readonly Key[], make: (key: Key) => Item): Record<Key, Item> {
  return Object.fromEntries(keys.map((key) => [key, make(key)])) as Record<Key, Item>;
}

const NO_ENTRIES: Value = { ...toValue({}), entries: [BLANK_ENTRY] };

export const BLANK_FORM: RuleForm = {
  ...keyed(TEXTS, () => ""),
  ...keyed(SWITCHES, () => false),
  ...keyed(MENDS, () => true),
  ...keyed([...FACTS, "values", "choices", "paths", "also"], (): string[] => []),
  ...keyed(["mappings", "fromInput", "toInput"], () => NO_ENTRIES),
  value: toValue(""),
  type: "alias",
  of: "param",
  coerceTo: "array",
};

function ownFields(rule: RuleBody): Partial<RuleForm> {
  switch (rule.type) {
    case "alias":
      return { of: rule.of };
    case "normalize":
      return { mappings: toValue(rule.values) };
    case "coerce":
      return { coerceTo: rule.to, to: "" };
    case "default":
      return { value: toValue(rule.value) };
    case "trim":
      return { paths: rule.paths };
    case "forgive":
      return keyed(MENDS, (kind) => rule.mend?.includes(kind) ?? true);
    case "reject":
      return { values: rule.values ?? [], choices: rule.choices ?? [] };
    case "reshape": {
      const { from, to } = rule;
      if (typeof from === "string" || typeof to === "string") return {};
      const inputs = { fromInput: toValue(from.input), toInput: toValue(to.input) };
      return {
        ...inputs,
        jsonTemplates: true,
        fromName: from.name ?? "",
        toName: to.name ?? "",
        fromRest: from.rest ?? "",
        toRest: to.rest ?? "",
      };
    }
    default:
      return {};
  }
}

export function toForm(rule: RuleBody): RuleForm {
  const fields: Record<string, unknown> = { ...rule };
  return {
    ...BLANK_FORM,
    ...keyed(TEXTS, (key) => (typeof fields[key] === "object" ? "" : String(fields[key] ?? ""))),
    ...keyed(SWITCHES, (key) => fields[key] === true),
    ...keyed(FACTS, (key) => rule.when?.[key] ?? []),
    also: ("also" in rule ? (rule.also ?? []) : []).map((from) =>
      typeof from === "string" ? from : JSON.stringify(from),
    ),
    ...ownFields(rule),
    type: rule.type,
  };
}

const text = (typed: string): string | undefined => typed.trim() || undefined;
// Spaces count in text that is sought or split at.
const exact = (typed: string): string | undefined => typed || undefined;
const flag = (on: boolean): true | undefined => on || undefined;
const count = (typed: string): number | undefined => (text(typed) ? Number(typed) : undefined);

function items(typed: string[]): string[] | undefined {
  const filled = typed.filter((item) => item !== "");
  return filled.length > 0 ? filled : undefined;
}

export const takesUnit = ({ type, of, coerceTo }: RuleForm): boolean =>
  type === "alias" ? of === "param" : ["number", "integer", "string"].includes(coerceTo);

export const takesKey = (form: RuleForm): boolean =>
  form.coerceTo !== "array" && !(takesUnit(form) && form.unit);

function typeFields(form: RuleForm, json: (field: ValueField) => Json): object {
  const param = text(form.param);
  const site = { param, path: text(form.path) };
  const contains = exact(form.contains);
  const also = items(form.also.map((from) => from.trim()));
  const unit = takesUnit(form) ? text(form.unit) : undefined;
  switch (form.type) {
    case "alias":
      return {
        of: form.of,
        from: text(form.from),
        also,
        to: text(form.to),
        unit,
        fromUnit: unit && text(form.fromUnit),
      };
    case "normalize":
      return { ...site, values: json("mappings"), list: flag(form.list) };
    case "coerce":
      return {
        ...site,
        to: form.coerceTo,
        separator: form.coerceTo === "array" ? exact(form.separator) : undefined,
        unit,
        key: takesKey(form) ? text(form.key) : undefined,
      };
    case "ignore":
      return { param, takesValue: flag(form.takesValue) };
    case "default":
      return { param, value: json("value") };
    case "reshape":
      if (!form.jsonTemplates)
        return { from: text(form.from), also, to: form.to.trim(), beforeCommand: flag(form.beforeCommand) };
      return {
        from: { name: text(form.fromName), input: json("fromInput"), rest: text(form.fromRest) },
        also: also?.map((from) => parseJson(from) ?? from),
        to: { name: text(form.toName), input: json("toInput"), rest: text(form.toRest) },
      };
    case "quote":
      return { param, characters: exact(form.characters) };
    case "reject": {
      const answer = { message: text(form.message), choices: items(form.choices) };
      return {
        ...site,
        values: items(form.values),
        contains,
        expansion: flag(form.expansion),
        strict: flag(form.strict),
        ...answer,
      };
    }
    case "hint":
      return { contains, also: items(form.also), advice: text(form.advice) };
    case "forgive":
      return { mend: MENDS.every((kind) => form[kind]) ? undefined : MENDS.filter((kind) => form[kind]) };
    case "trim":
      return { paths: items(form.paths.map((path) => path.trim())) };
    case "retry":
      return { contains, attempts: count(form.attempts), delayMs: count(form.delayMs) };
  }
}

function fieldAt(form: RuleForm, name: string): keyof RuleForm {
  if (name === "mend") return "places";
  if (form.type === "normalize" && name === "values") return "mappings";
  if (form.type === "reshape" && form.jsonTemplates && (name === "from" || name === "to"))
    return `${name}Input`;
  return name as keyof RuleForm;
}

/** The rule that the form holds, or else what is wrong with each field. */
export function readForm(form: RuleForm): { rule: RuleBody | null; errors: FormErrors } {
  const errors: FormErrors = {};
  const json = (field: ValueField): Json => {
    try {
      return fromValue(form[field]);
    } catch (error) {
      errors[field] = messageOf(error);
      return {};
    }
  };
  const when = keyed(FACTS, (key) => items(form[key]));
  const written = {
    type: form.type,
    tool: text(form.tool),
    command: text(form.command.replace(/\s+/g, " ")),
    ...typeFields(form, json),
    when: Object.values(when).some(Boolean) ? when : undefined,
    silent: flag(form.silent),
    observe: flag(form.observe),
  };
  // The round trip drops the fields that were left blank.
  const read = ruleBodySchema.safeParse(JSON.parse(JSON.stringify(written)));
  for (const { path, message } of read.error?.issues ?? []) {
    errors[fieldAt(form, String(path[0]))] ??= `This ${message}.`;
  }
  return { rule: read.success && Object.keys(errors).length === 0 ? read.data : null, errors };
}
