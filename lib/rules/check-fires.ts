import type { Json } from "../calls/json.ts";
import { BUNDLE_FORMAT } from "../runtime/bundle.ts";
import { pathWords } from "../runtime/commands.ts";
import type { Contract } from "../runtime/contract.ts";
import type { ArgvCall, JsonCall } from "../runtime/decision.ts";
import { enforcers, whyNotEnforced } from "../runtime/enforcement.ts";
import { type Hole, loneHole, type Pattern, readPattern, spreadHole } from "../runtime/holes.ts";
import { decideInvocation } from "../runtime/invocation.ts";
import type { ReshapeRule, Rule } from "../runtime/rule.ts";
import { eachSource } from "../runtime/sources.ts";
import { readTemplate } from "../runtime/template.ts";
import { commandsUnder } from "./interface.ts";
import { digestOf, recent } from "./recent.ts";

/** More arguments than a command takes, unless it takes any number. */
const MANY = 12;

/** As wrong a value as fits the hole, so that a contract finds fault with it if it can with any. */
const sample = ({ as }: Hole): string => (as ? "0.731" : "zq");
const written = (pattern: Pattern): string =>
  pattern.map((part) => (typeof part === "string" ? part : sample(part))).join("");

function wordsFor(template: string, items: number): string[] {
  return (readTemplate(template) ?? []).flatMap(({ flag, value }) => {
    if (flag !== null) return value ? [flag, written(value)] : [flag];
    return Array<string>(spreadHole(value) ? items : 1).fill(written(value));
  });
}

function inputFor(template: Json, anyValue: Json): Json {
  if (typeof template === "string") {
    const pattern = readPattern(template);
    const hole = loneHole(pattern);
    return hole && !hole.as && !hole.separator ? anyValue : written(pattern);
  }
  if (typeof template !== "object" || template === null) return template;
  if (Array.isArray(template)) return template.map((item) => inputFor(item, anyValue));
  return Object.fromEntries(Object.entries(template).map(([key, item]) => [key, inputFor(item, anyValue)]));
}

function callsFor({ tool, from }: ReshapeRule, command: string): (ArgvCall | JsonCall)[] {
  if (typeof from === "string")
    return [1, MANY].map((items) => ({ argv: [tool, ...pathWords(command), ...wordsFor(from, items)] }));
  return ["zq", [["zq"]], null].map((value) => ({
    tool: `${tool}/${from.name ?? command}`,
    input: inputFor(from.input, value),
  }));
}

function actsOnItsOwn(
  { when: _when, observe: _observe, ...rule }: Rule & ReshapeRule,
  contract: Contract,
): boolean {
  // What these do depends on arguments that `from` does not name.
  if (rule.beforeCommand || (typeof rule.from !== "string" && rule.from.rest)) return true;
  const tools = [{ name: rule.tool, contract }];
  const bundle = { format: BUNDLE_FORMAT, catalog: "check", release: 0, tools, rules: [rule] };
  const actsOn = (command: string): boolean =>
    callsFor(rule, command).some((call) => decideInvocation(bundle, call).steps.length > 0);
  return actsOn(rule.command ?? "") || commandsUnder(contract, rule.command).some(actsOn);
}

const tried = recent<boolean>(5000);

/** Why no call can ever set the rule off under this contract, or null. A template is tried on its own `from`. */
export function whyIdle(rule: Rule, contract: Contract): string | null {
  if (enforcers(rule, contract.form).length === 0) return whyNotEnforced(rule, contract.form, "hook");
  if (rule.type !== "reshape") return null;
  const acts = (): boolean => eachSource(rule).some((single) => actsOnItsOwn(single, contract));
  return tried(digestOf(contract) + digestOf(rule), acts)
    ? null
    : "The contract takes what it matches for valid, or lacks what it writes. If the tool differs, correct the contract.";
}
