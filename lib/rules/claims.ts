import { canonicalJson } from "../calls/json.ts";
import { perObject } from "../memo.ts";
import { isWithin } from "../runtime/commands.ts";
import { literalOf, loneHole } from "../runtime/holes.ts";
import { MENDS, type ReshapeRule, type RuleBody, type When } from "../runtime/rule.ts";
import { eachSource } from "../runtime/sources.ts";
import { readTemplate } from "../runtime/template.ts";
import { nameOf } from "./learn/reading.ts";
import { joinPath } from "./paths.ts";

/** Something in a call that a rule takes as its own, or that it writes. */
export interface Term {
  of: "param" | "value" | "command" | "tool" | "template" | "type" | "absence" | "failure" | "policy";
  name: string;
  /** For a value: in lower case where it is claimed, as written where it is produced. */
  value?: string;
}

export interface Claim extends Term {
  /** Two claims on one term agree if their effects are equal. */
  effect: string;
  produces: Term[];
  /** The rule takes only some of the calls that hold the term. */
  partial?: boolean;
}

export const termKey = ({ of, name, value }: Term): string => `${of}\n${name}\n${value?.toLowerCase() ?? ""}`;

const HOLE_NAME = /(?<!\{)\{([A-Za-z_]\w*)(?=[.:}])|\{([A-Za-z_]\w*)(?=[.:}](?!\}))/g;

/** Both templates as text, with holes numbered, so that their names make no difference. */
export function anonymous({ from, to }: Pick<ReshapeRule, "from" | "to">): [string, string] {
  const names: string[] = [];
  const numbered = (side: ReshapeRule["from"]): string =>
    (typeof side === "string" ? side : canonicalJson(side)).replace(HOLE_NAME, (found) => {
      if (!names.includes(found)) names.push(found);
      return `{${names.indexOf(found)}`;
    });
  return [numbered(from), numbered(to)];
}

/** The command that a template names, and the flags or keys that it holds. */
export function templateTerms(
  side: ReshapeRule["from"],
  scope = "",
): { command: string; operands: number; terms: Term[] } {
  if (typeof side !== "string") {
    const terms = Object.keys(side.input).map((name): Term => ({ of: "param", name }));
    return { command: side.name ?? scope, operands: 0, terms };
  }
  const items = readTemplate(side) ?? [];
  const operands = items.flatMap((item) => (item.flag === null ? [literalOf(item.value)] : []));
  const end = operands.includes(null) ? operands.indexOf(null) : operands.length;
  const terms = items.flatMap(({ flag, value }): Term[] => {
    const literal = value && literalOf(value);
    if (flag === null) return [];
    return [literal === null ? { of: "param", name: flag } : { of: "value", name: flag, value: literal }];
  });
  return {
    command: joinPath(scope, ...operands.slice(0, end).map(String)),
    operands: operands.length - end,
    terms,
  };
}

function reshapeClaims(rule: ReshapeRule): Claim[] {
  const [from, effect] = anonymous(rule);
  const [source, target] = [templateTerms(rule.from, rule.command), templateTerms(rule.to, rule.command)];
  const moves = source.command !== target.command;
  const [shape] = anonymous({ from: rule.to, to: rule.to });
  // What stands before the command is out of every template's way.
  const produces: Term[] = rule.beforeCommand
    ? []
    : [
        { of: "template", name: shape },
        ...(moves ? [{ of: "command" as const, name: target.command }] : []),
        ...target.terms.flatMap((term): Term[] =>
          term.of === "value" ? [term, { of: "param", name: term.name }] : [term],
        ),
      ];
  const whole: Claim = { of: "template", name: from, effect, produces };
  const [item, ...others] = typeof rule.from === "string" ? (readTemplate(rule.from) ?? []) : [];
  const anyValue = !item?.value || literalOf(item.value) !== null || loneHole(item.value)?.as === null;
  const [term] = source.terms;
  if (term && item?.flag && others.length === 0 && anyValue)
    return [whole, { ...term, effect, produces, partial: true }];
  const takesCommand =
    moves && source.command !== (rule.command ?? "") && (typeof rule.from !== "string" || !term);
  return takesCommand
    ? [whole, { of: "command", name: source.command, effect, produces, partial: true }]
    : [whole];
}

function findClaims(rule: RuleBody): Claim[] {
  switch (rule.type) {
    case "alias":
      return [
        {
          of: rule.of,
          name: rule.from,
          effect: joinPath(rule.to, rule.unit, rule.fromUnit),
          produces: [{ of: rule.of, name: rule.to }],
        },
      ];
    case "normalize":
      return Object.entries(rule.values).map(([value, to]) => {
        const term = { of: "value" as const, name: nameOf(rule) };
        return {
          ...term,
          value: value.toLowerCase(),
          effect: `${to}`,
          produces: [{ ...term, value: `${to}` }],
        };
      });
    case "coerce":
      return [
        {
          of: "type",
          name: nameOf(rule),
          effect: joinPath(rule.to + (rule.separator ?? ""), rule.unit, rule.key),
          produces: [],
        },
      ];
    case "ignore":
      return [
        {
          of: "param",
          name: rule.param,
          effect: `drop ${rule.takesValue ?? false}`,
          produces: [{ of: "absence", name: rule.param }],
        },
      ];
    case "default":
      return [
        {
          of: "absence",
          name: rule.param,
          effect: canonicalJson(rule.value),
          produces: [{ of: "param", name: rule.param }],
        },
      ];
    case "reshape":
      return reshapeClaims(rule);
    case "reject": {
      const refusal = { effect: `refuse ${rule.message}`, produces: [] };
      if (rule.strict || rule.contains) return [];
      if (!rule.param) return rule.values ? [] : [{ of: "command", name: rule.command ?? "", ...refusal }];
      const name = nameOf(rule);
      return (
        rule.values?.map((value) => ({ of: "value", name, value: value.toLowerCase(), ...refusal })) ?? [
          { of: "param", name, ...refusal },
        ]
      );
    }
    case "forgive":
      return [{ of: "policy", name: "", effect: `${(rule.mend ?? MENDS).toSorted()}`, produces: [] }];
    case "retry":
      return [
        { of: "failure", name: rule.contains, effect: `${rule.attempts} ${rule.delayMs}`, produces: [] },
      ];
    default:
      return [];
  }
}

/** What the rule acts on. Hints and quoting add to other rules, so they claim nothing. */
export const claimsOf = perObject((rule: RuleBody) => eachSource(rule).flatMap(findClaims));

const claimedBy = perObject((rule: RuleBody) => new Set(claimsOf(rule).map(termKey)));

const FACTS = ["os", "shell", "project", "toolVersion"] as const;

export const factCount = (when: When = {}): number => FACTS.filter((fact) => when[fact]).length;

/** Some machine satisfies both conditions. */
export function canMeet(a: When = {}, b: When = {}): boolean {
  return FACTS.every((fact) => {
    const [mine, theirs] = [a[fact], b[fact]];
    const fits = (x: string, y: string): boolean =>
      x === y || (fact === "toolVersion" && x.startsWith(`${y}.`));
    return !mine || !theirs || mine.some((x) => theirs.some((y) => fits(x, y) || fits(y, x)));
  });
}

export const scopesNest = (a: RuleBody, b: RuleBody): boolean =>
  isWithin(a.command ?? "", b.command) || isWithin(b.command ?? "", a.command);

/** Both would act on the same thing in some call. */
export function areRivals(a: RuleBody, b: RuleBody): boolean {
  const theirs = claimedBy(b);
  for (const key of claimedBy(a)) if (theirs.has(key)) return scopesNest(a, b);
  return false;
}
