import type { RuleBody } from "@/lib/runtime/rule.ts";
import type { FormErrors, RuleForm } from "./form.ts";

const FLAG_OR_PLACE = /^(-|#\d+$)/;

function blankMapping({ entries }: RuleForm["mappings"]): string | undefined {
  const rows = entries.map(({ key, value }) => [
    key.trim() !== "",
    value.kind !== "text" || value.text.trim() !== "",
  ]);
  const half = rows.findIndex(([from, to]) => from !== to);
  if (half >= 0) return `Mapping ${half + 1} needs both the value that callers write and the real one.`;
  return rows.some(([from]) => from) ? undefined : "Give at least one mapping.";
}

function namesOf(rule: RuleBody | null): [keyof RuleForm, string][] {
  if (rule?.type !== "alias") return rule && "param" in rule && rule.param ? [["param", rule.param]] : [];
  const others = (rule.also ?? []).map((name): ["also", string] => ["also", name]);
  return rule.of === "param" ? [["from", rule.from], ...others, ["to", rule.to]] : [];
}

/**
 * What the format allows, but nobody means by typing it. `argv` says that the tool is known to take a command
 * line, and `params` are its contract's names, which for positionals have no dashes.
 */
export function slipsOf(form: RuleForm, rule: RuleBody | null, argv: boolean, params: string[]): FormErrors {
  const errors: FormErrors = {};
  const mappings = form.type === "normalize" && blankMapping(form.mappings);
  if (mappings) errors.mappings = mappings;
  const names = namesOf(rule);
  if (!argv && !names.some(([, name]) => name.startsWith("--"))) return errors;
  for (const [field, name] of names) {
    if (FLAG_OR_PLACE.test(name) || (field !== "from" && field !== "also" && params.includes(name))) continue;
    errors[field] = `A flag begins with a dash: ${name.length > 1 ? "--" : "-"}${name}.`;
  }
  return errors;
}
