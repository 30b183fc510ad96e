import { plural } from "../../plural.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { templateTerms } from "../claims.ts";
import { summarizeRule } from "../describe.ts";
import type { ToolEvidence } from "../evidence.ts";
import { paramOf } from "../interface.ts";
import { analogiesOf } from "../learn/analogies.ts";
import { type Facts, factsOf } from "../learn/facts.ts";
import { locateFault } from "../learn/fault.ts";
import { typeNamed } from "../learn/guesses.ts";
import { ideaOf } from "../learn/idea.ts";
import { unitNamed } from "../learn/measures.ts";
import { fitOf } from "../learn/reach.ts";
import { nameOf, textOf } from "../learn/reading.ts";
import { joinPath } from "../paths.ts";
import { countOf, mistakesIn, sessionsOf } from "../tally.ts";
import type { Agreement, Result } from "./verdict.ts";

export function countedSessions(mistakes: ToolEvidence["mistakes"]): string {
  const sessions = sessionsOf(mistakes);
  const isExact = sessions < 2 || mistakes.every(({ others }) => !others);
  return `${isExact ? "" : "at least "}${plural(sessions, "session")}`;
}

/** The contract lists what the rule writes, and lacks what it reads. */
function isVouchedFor(rule: RuleBody, facts: Facts): boolean {
  if (rule.type === "alias" && rule.of === "command")
    return facts.hasCommand(rule.to) && !facts.hasCommand(rule.from);
  if (rule.type !== "reshape" || rule.beforeCommand)
    return (
      facts.commands(rule.command).some((command) => fitOf(rule, command, facts) === "fits") &&
      rule.type !== "default"
    );
  const [source, target] = [templateTerms(rule.from, rule.command), templateTerms(rule.to, rule.command)];
  const moves = source.command !== target.command;
  const lists = (command: string): boolean =>
    target.terms.every(
      ({ name, value }) =>
        facts.hasParam(command, name) && !(value && facts.refusesValue(command, name, value)),
    ) &&
    (moves || target.operands === 0 || paramOf(facts.contract, command, `#${target.operands}`) !== undefined);
  const commands = moves ? [target.command].filter(facts.hasCommand) : facts.commands(rule.command);
  const lacks =
    !moves ||
    !facts.hasCommand(source.command) ||
    source.terms.some(({ name }) => !facts.hasParam(source.command, name));
  return lacks && commands.some(lists);
}

/** The tool named the type, and the caller's value is the same thing in it, with no guess at where items part. */
function isTold(rule: RuleBody, { of: { mistake }, fate }: Result, evidence: ToolEvidence): boolean {
  if (rule.type !== "coerce" || fate !== "absorbed" || rule.separator || rule.key) return false;
  const { command, arg } = locateFault(mistake, evidence);
  if (arg?.param !== nameOf(rule)) return false;
  if (rule.unit) return unitNamed(command, arg.param, factsOf(evidence)) === rule.unit;
  const plain =
    rule.to === "string"
      ? typeof arg.value === "number"
      : rule.to !== "array" || /^\[|^[^\s,;]+$/.test(textOf(arg.value));
  return plain && typeNamed(mistake)?.replace("integer", "number") === rule.to.replace("integer", "number");
}

/** What a rule rests on, and what is missing if that is too little. */
export function groundsOf(
  rule: RuleBody,
  results: Result[],
  evidence: ToolEvidence,
): { grounds: string[]; gap: string | null } {
  const facts = factsOf(evidence);
  const mistakes = (...wanted: Agreement[]): ToolEvidence["mistakes"] =>
    results.filter(({ agreement }) => wanted.includes(agreement)).flatMap(({ of }) => of.all);
  const fixed = mistakes("agrees", "weak");
  const sessions = sessionsOf(fixed);
  const like = analogiesOf(evidence).get(ideaOf(rule))?.like;
  const vouched = isVouchedFor(rule, facts);
  const told = results.some((result) => isTold(rule, result, evidence));
  // That two numbers agree to the digit is no chance.
  const reckoned = "unit" in rule && mistakes("agrees").length > 0;
  const grounds = [
    ...(told ? [`The tool itself names the ${"unit" in rule ? "unit" : "type"} that it wants.`] : []),
    ...(fixed.length > 0
      ? [
          `Callers made this very change in ${plural(countOf(fixed), "fix", "fixes")}, in ${countedSessions(fixed)}.`,
        ]
      : []),
    ...(like
      ? [
          `It is like what callers did elsewhere: ${like.map((one) => `"${summarizeRule(one)}"`).join(" and ")}.`,
        ]
      : []),
    ...(vouched
      ? [`The contract of ${joinPath(rule.tool, rule.command)} lists its target and lacks its source.`]
      : []),
  ];
  if (sessions >= 2 || told || reckoned || (vouched && (like || mistakes("agrees").length > 0)))
    return { grounds, gap: null };
  if (fixed.length === 0 && !like) return { grounds, gap: "No fix shows that callers mean this." };
  const lack = vouched ? "that fix changed the value as well" : "no contract confirms it";
  return { grounds, gap: `It rests on one session, and ${lack}.` };
}

/** Callers in several sessions, with calls that differ, all wrote it: so it is no one caller's value. */
export function isCommonFix(results: Result[]): boolean {
  const agreeing = results.filter(({ agreement }) => agreement === "agrees");
  return sessionsOf(mistakesIn(agreeing)) > 1 && agreeing.length > 1;
}

export const restsOnOneSession = (results: Result[]): boolean =>
  sessionsOf(mistakesIn(results.filter(({ agreement }) => /agrees|weak/.test(agreement)))) < 2;
