import { parseJson } from "../../calls/json.ts";
import { isCosmetic } from "../../lexicon/roles.ts";
import { areAkin } from "../../lexicon/spelling.ts";
import { squash } from "../../lexicon/words.ts";
import { countIn } from "../../runtime/normalize/units.ts";
import { pythonList } from "../../runtime/normalize/values.ts";
import type { CoerceRule, RuleBody } from "../../runtime/rule.ts";
import type { MistakeEvidence, ToolEvidence } from "../evidence.ts";
import { namesBeside, paramOf } from "../interface.ts";
import { joinPath, lastWordOf, scoped } from "../paths.ts";
import { factsOf } from "./facts.ts";
import { isAboutCommand, locateFault } from "./fault.ts";
import { unitNamed } from "./measures.ts";
import { siteOf, textOf } from "./reading.ts";
import { mapping } from "./value-lessons.ts";

/** By the words of validators in several languages. */
const TYPE_WORDS = {
  array: /^(array|list|seq|tuple|set|vec|ReadonlyArray|\[)/i,
  object: /^(object|dict|map|struct|record)/i,
  integer: /^(u?int|[iu](\d|size))/i,
  number: /^(num|float|double|decimal|f\d)/i,
  boolean: /^bool/i,
  string: /^(str|text)/i,
};
const COERCIBLE = Object.keys(TYPE_WORDS) as CoerceRule["to"][];

/** The type that the error, or the contract, says a value should have had. */
export const typeNamed = ({ kind, expected = "" }: MistakeEvidence): CoerceRule["to"] | undefined =>
  kind === "wrong_type" ? COERCIBLE.find((type) => TYPE_WORDS[type].test(expected)) : undefined;

/** The one real name that differs from this one only in letter case or spacing. */
function respelled(name: string, real: string[]): string | undefined {
  const [match, ...others] = real.filter((other) => other !== name && squash(other) === squash(name));
  return others.length === 0 && squash(name).length > 1 ? match : undefined;
}

/** Rules that the contract alone suggests for a mistake. With no fix behind them, only a coercion is recommended. */
export function guessesFor(mistake: MistakeEvidence, evidence: ToolEvidence): RuleBody[] {
  const facts = factsOf(evidence);
  const { command, arg } = locateFault(mistake, evidence);
  const scope = { tool: evidence.tool, ...scoped(command) };
  if (isAboutCommand(mistake)) {
    const parent = "argv" in mistake.invocation ? command : "";
    const from = joinPath(parent, mistake.token ?? "");
    const to = respelled(
      from,
      facts.commands(parent).filter((path) => path === joinPath(parent, lastWordOf(path))),
    );
    return to ? [{ type: "alias", tool: evidence.tool, of: "command", from, to }] : [];
  }
  if (!arg) return [];
  if (mistake.kind === "unknown_flag" || mistake.kind === "unknown_param") {
    const names = [
      ...new Set([...namesBeside(facts.contract, command, arg.param).names, mistake.suggestion ?? ""]),
    ];
    const akin =
      arg.value === undefined || /^-[^-]|\./.test(arg.param)
        ? []
        : names.filter((name) => areAkin(name, arg.param));
    const to = respelled(arg.param, names) ?? (akin.length === 1 ? akin[0] : undefined);
    if (to) return [{ type: "alias", ...scope, of: "param", from: arg.param, to }];
    return isCosmetic(arg.param) && arg.value === undefined
      ? [{ type: "ignore", ...scope, param: arg.param }]
      : [];
  }
  const valid = facts.values(command, arg.param) ?? [];
  const given = mistake.kind === "invalid_value" ? (mistake.token ?? "") : textOf(arg.value);
  const value = arg.opaque ? undefined : respelled(given, valid);
  if (value) {
    const list = typeof arg.value === "string" && arg.value.includes(",");
    return [
      {
        type: "normalize",
        ...scope,
        ...siteOf(arg.param),
        values: mapping(given, value, valid),
        ...(list && { list }),
      },
    ];
  }
  const unit = unitNamed(command, arg.param, facts);
  if (unit && countIn(unit, arg.value ?? null) !== undefined)
    return [{ type: "coerce", ...scope, ...siteOf(arg.param), to: "number", unit }];
  const held = typeof arg.value === "string" ? (parseJson(arg.value) ?? pythonList(arg.value)) : undefined;
  const wanted =
    paramOf(facts.contract, command, arg.param)?.type ??
    typeNamed(mistake) ??
    (Array.isArray(held) ? "array" : held !== null && typeof held);
  const to = COERCIBLE.find((type) => type === wanted);
  return mistake.kind === "wrong_type" && to && !("argv" in mistake.invocation)
    ? [{ type: "coerce", ...scope, ...siteOf(arg.param), to }]
    : [];
}
