import { parseJson } from "../../calls/json.ts";
import { isCosmetic } from "../../lexicon/roles.ts";
import { areAkin } from "../../lexicon/spelling.ts";
import { squash } from "../../lexicon/words.ts";
import { pythonList } from "../../runtime/normalize/values.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import type { MistakeEvidence, ToolEvidence } from "../evidence.ts";
import { namesBeside, paramOf } from "../interface.ts";
import { joinPath, lastWordOf, scoped } from "../paths.ts";
import { factsOf } from "./facts.ts";
import { isAboutCommand, locateFault } from "./fault.ts";
import { siteOf, textOf } from "./reading.ts";
import { mapping } from "./value-lessons.ts";

const COERCIBLE = ["array", "object", "number", "integer", "boolean", "string"] as const;

/** The one real name that differs from this one only in letter case or spacing. */
function respelled(name: string, real: string[]): string | undefined {
  const [match, ...others] = real.filter((other) => other !== name && squash(other) === squash(name));
  return others.length === 0 && squash(name).length > 1 ? match : undefined;
}

/** Rules that the contract alone suggests for a mistake. With no fix behind them, none is recommended. */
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
  const held = typeof arg.value === "string" ? (parseJson(arg.value) ?? pythonList(arg.value)) : undefined;
  const wanted =
    paramOf(facts.contract, command, arg.param)?.type ??
    (Array.isArray(held) ? "array" : held !== null && typeof held);
  const to = COERCIBLE.find((type) => type === wanted);
  return mistake.kind === "wrong_type" && to && !("argv" in mistake.invocation)
    ? [{ type: "coerce", ...scope, ...siteOf(arg.param), to }]
    : [];
}
