import { canonicalJson, compareText, type Json } from "../calls/json.ts";
import type { Unit } from "../runtime/normalize/units.ts";
import {
  type AliasRule,
  type CoerceRule,
  type ForgiveRule,
  type InputTemplate,
  MENDS,
  type NormalizeRule,
  type RejectRule,
  type ReshapeRule,
  type RuleBody,
  type When,
} from "../runtime/rule.ts";
import { cuesOf } from "../runtime/sources.ts";

const SHOWN_MAPPINGS = 3;

const TYPE_NAMES = {
  array: "a list",
  object: "an object",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  string: "text",
};

const plain = (value: Json): string =>
  typeof value === "string" && value !== "" ? value : canonicalJson(value);

export function showTemplate(side: string | InputTemplate): string {
  if (typeof side === "string") return side || "nothing";
  const members = [canonicalJson(side.input).slice(1, -1), side.rest && `...${side.rest}`];
  return [side.name, `{${members.filter(Boolean).join(",")}}`].filter(Boolean).join(" ");
}

/** `show, get, read and 4 more`. */
function few(all: string[], joint = ", "): string {
  const more = all.length - SHOWN_MAPPINGS;
  return all.slice(0, SHOWN_MAPPINGS).join(joint) + (more > 0 ? ` and ${more} more` : "");
}

const sources = ({ from, also = [] }: AliasRule | ReshapeRule): string =>
  few([from, ...also].map(showTemplate));

function place({ param, path }: { param?: string; path?: string }): string {
  const name = param?.startsWith("#") ? `argument ${param.slice(1)}` : (param ?? "any argument");
  return path ? `${path} in ${name}` : name;
}

const unitName = (unit: Unit): string => unit.replace("-", " ");

function coerced({ to, unit, key }: CoerceRule): string {
  if (unit) return to === "string" ? `a date, from ${unitName(unit)}` : `a number of ${unitName(unit)}`;
  if (!key) return TYPE_NAMES[to];
  return to === "object" ? `an object with that as its ${key}` : `the ${key} that it holds`;
}

/** What a rule does beyond its `from` and `to`. */
function manner(rule: AliasRule | ReshapeRule): string {
  if (rule.type === "reshape") return rule.beforeCommand ? ", before the command" : "";
  return rule.unit
    ? `, converted ${rule.fromUnit ? `from ${rule.fromUnit} ` : ""}to ${unitName(rule.unit)}`
    : "";
}

function mappings(rule: NormalizeRule, joiner: string): string {
  const bare = (text: string): string => text.toLowerCase().replace(/[ _-]/g, "");
  const styled = ([from, to]: [string, Json]): number =>
    Number(from.includes(/[_-]/.exec(`${to}`)?.[0] ?? (/[a-z][A-Z]/.test(`${to}`) ? bare(from) : " ")));
  const entries = Object.entries(rule.values).sort(
    (a, b) => compareText(bare(a[0]), bare(b[0])) || styled(b) - styled(a) || compareText(a[0], b[0]),
  );
  // Other spacings, of the word or of its target, are the same mapping.
  const all = entries.filter(([from, to], at) =>
    entries.every(([other, its], place) => {
      if (its !== to || place === at) return true;
      return bare(other) === bare(from) ? place > at : bare(from) !== bare(`${to}`);
    }),
  );
  const shown = all
    .slice(0, SHOWN_MAPPINGS)
    .map(([from, to]) => `${plain(from === to ? from.toUpperCase() : from)} ${joiner} ${plain(to)}`);
  const more = all.length - shown.length;
  return shown.join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function refused(rule: RejectRule): string {
  if (rule.strict)
    return `${rule.param ? `any ${place(rule)}` : "anything"} that the contract does not allow`;
  const values = rule.values ? ` ${rule.values.join(" or ")}` : "";
  const contains = rule.contains
    ? ` holding "${rule.contains}"${rule.expansion ? " that the shell would expand" : ""}`
    : "";
  if (rule.path && !values && !contains) return `the key ${place(rule)}`;
  return rule.param || values || contains ? `${place(rule)}${values}${contains}` : "every call";
}

const mended = ({ mend }: ForgiveRule): string =>
  new Intl.ListFormat("en-GB").format(MENDS.filter((kind) => mend?.includes(kind) ?? true));

function conditions(when: When = {}): string {
  const facts: [string, string[] | undefined][] = [
    ["on", when.os],
    ["under", when.shell],
    ["in project", when.project],
    ["at version", when.toolVersion],
  ];
  return facts.map(([word, list]) => (list?.length ? ` ${word} ${list.join(" or ")}` : "")).join("");
}

const scope = (rule: RuleBody): string =>
  [rule.tool, rule.command].filter(Boolean).join(" ") + conditions(rule.when);

function action(rule: RuleBody): string {
  switch (rule.type) {
    case "alias":
      return rule.of === "param"
        ? `read ${place({ param: sources(rule) })} as ${place({ param: rule.to })}${manner(rule)}`
        : `run ${rule.to} in place of ${sources(rule)}`;
    case "normalize":
      return `read ${mappings(rule, "as")} for ${place(rule)}`;
    case "coerce":
      return `turn ${place(rule)} into ${coerced(rule)}`;
    case "ignore":
      return `drop ${place(rule)}${rule.takesValue ? " and its value" : ""}`;
    case "default":
      return rule.value === true && rule.param.startsWith("-")
        ? `add ${rule.param} when it is missing`
        : `set ${place(rule)} to ${plain(rule.value)} when it is missing`;
    case "reshape":
      return `rewrite ${sources(rule)} as ${showTemplate(rule.to)}${manner(rule)}`;
    case "quote":
      return `quote ${place(rule)}${rule.characters ? ` that holds ${[...rule.characters].join(" or ")}` : ""} before the shell sees it`;
    case "reject":
      return `refuse ${refused(rule)} and say what to do instead`;
    case "hint":
      return `add advice when a failed call prints ${few(
        cuesOf(rule).map((cue) => `"${cue}"`),
        " or ",
      )}`;
    case "retry":
      return `try again when a failed call prints "${rule.contains}"`;
    case "trim":
      return `drop ${few(rule.paths)} from the result, and say so`;
    case "forgive":
      return `mend ${mended(rule)} wherever the contract leaves exactly one valid reading, and name every fault of a call that still fails`;
  }
}

/** What the rule does, as one plain sentence. */
export function describeRule(rule: RuleBody): string {
  return `For ${scope(rule)}, ${action(rule)}${rule.observe ? " (observed, not applied)" : ""}.`;
}

function terse(rule: RuleBody): string {
  const at = (target: { param?: string; path?: string }): string =>
    [target.param, target.path].filter(Boolean).join(" ");
  switch (rule.type) {
    case "alias":
      return `${sources(rule)} → ${rule.to}${manner(rule)}`;
    case "normalize":
      return `${at(rule)} ${mappings(rule, "→")}`;
    case "coerce":
      return `${at(rule)} → ${rule.unit || rule.key ? coerced(rule) : rule.to}`;
    case "ignore":
      return `drop ${rule.param}`;
    case "default":
      return `add ${rule.param}${rule.value === true && rule.param.startsWith("-") ? "" : ` ${plain(rule.value)}`}`;
    case "reshape":
      return `${sources(rule)} → ${showTemplate(rule.to)}${manner(rule)}`;
    case "quote":
      return `quote ${[rule.param, rule.characters].filter(Boolean).join(" with ") || "arguments"}`;
    case "reject":
      return `refuse ${refused(rule)}`;
    case "hint":
      return `hint on "${rule.contains}"`;
    case "retry":
      return `retry on "${rule.contains}"`;
    case "trim":
      return `trim ${few(rule.paths)}`;
    case "forgive":
      return `forgive ${mended(rule)}`;
  }
}

/** The rule for a table row: `tracker issue list: --status → --state`. */
export function summarizeRule(rule: RuleBody): string {
  return `${scope(rule)}: ${terse(rule)}`;
}
