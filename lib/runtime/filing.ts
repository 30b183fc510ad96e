import { pathWords } from "./commands.ts";
import { literalOf, loneHole } from "./holes.ts";
import type { ReshapeRule, RuleBody, RuleType } from "./rule.ts";
import { patternsIn, readTemplate } from "./template.ts";

/** Where a rule is kept, so that a call meets only the rules that could match it. */
export interface Filing {
  path: string;
  keys: string[];
  site?: string;
  /** The flags that the rule names, and whether each takes a value. */
  flags: [string, boolean | null][];
  /** Ranks rules of one type and path: the more that is spelled out, the higher. */
  detail: number;
}

/** The site of a reject rule that names no parameter, but looks at every value. */
export const ANY_VALUE = "\0";

export function keyOf(type: RuleType | "command", site = "", value?: string): string {
  return value === undefined ? `${type}\0${site}` : `${type}\0${site}\0${value.toLowerCase()}`;
}

/** The parameter path that a rule is about; "" for none. */
export function siteOf(rule: RuleBody): string {
  if (rule.type === "alias") return rule.of === "param" ? rule.from : "";
  if (!("param" in rule) || !rule.param) return "";
  return "path" in rule && rule.path ? `${rule.param}.${rule.path}` : rule.param;
}

function fileReshape({ command = "", from, to }: ReshapeRule): Filing {
  if (typeof from !== "string") {
    const literals = patternsIn(from.input).filter((pattern) => !loneHole(pattern)).length;
    const keys = Object.keys(from.input);
    const detail = keys.length + literals;
    return { path: from.name ?? command, keys: [keyOf("reshape", keys.sort()[0])], flags: [], detail };
  }
  const items = readTemplate(from) ?? [];
  const operands = items.flatMap((item) => (item.flag === null ? [literalOf(item.value)] : []));
  const leading = operands.slice(0, operands.includes(null) ? operands.indexOf(null) : undefined);
  const flag = items.find((item) => item.flag !== null)?.flag;
  const written = typeof to === "string" ? (readTemplate(to) ?? []) : [];
  return {
    path: [...pathWords(command), ...leading].join(" "),
    keys: [keyOf("reshape", flag ?? operands.slice(leading.length).find((word) => word !== null) ?? "")],
    flags: [
      ...items.flatMap(({ flag, value }): Filing["flags"] => (flag ? [[flag, value !== null]] : [])),
      ...written.flatMap(({ flag }): Filing["flags"] => (flag ? [[flag, null]] : [])),
    ],
    detail: items.reduce(
      (sum, { flag, value }) => sum + 1 + (flag ? 2 : 0) + (value && !loneHole(value) ? 2 : 0),
      0,
    ),
  };
}

function showsValue(rule: RuleBody): boolean | null {
  if (rule.type === "normalize" || rule.type === "coerce") return true;
  if (rule.type === "alias" && rule.unit) return true;
  if (rule.type === "ignore") return rule.takesValue === true;
  if (rule.type === "default") return rule.value !== true;
  return rule.type === "reject" && (rule.values || rule.contains) ? true : null;
}

const isNamed = (key: string): boolean => key !== "" && key !== "*";

export function fileRule(rule: RuleBody): Filing {
  if (rule.type === "reshape") return fileReshape(rule);
  if (rule.type === "alias" && rule.of !== "param") {
    return {
      path: rule.from,
      keys: [keyOf(rule.of === "command" ? "command" : "alias")],
      flags: [],
      detail: 0,
    };
  }
  const site = siteOf(rule);
  const dot = site.indexOf(".");
  let flags: Filing["flags"] = [];
  if (site.startsWith("-")) {
    const own: Filing["flags"][0] = dot < 0 ? [site, showsValue(rule)] : [site.slice(0, dot), true];
    flags = rule.type === "alias" && dot < 0 ? [own, [rule.to, null]] : [own];
  }
  const values = rule.type === "normalize" ? Object.keys(rule.values) : rule.type === "reject" && rule.values;
  const byType = rule.type === "default" || rule.type === "quote";
  const conditions = rule.type === "reject" ? [rule.values, rule.contains].filter(Boolean).length : 0;
  return {
    path: rule.command ?? "",
    keys: values
      ? values.map((value) => keyOf(rule.type, site, value))
      : [keyOf(rule.type, byType ? "" : site)],
    site: site || (conditions > 0 ? ANY_VALUE : undefined),
    flags,
    detail: (dot < 0 ? Number(isNamed(site)) : site.split(".").filter(isNamed).length) + conditions,
  };
}
