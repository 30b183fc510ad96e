import { queryAtFault } from "../../diagnose/queries.ts";
import { sqlNoun } from "../../diagnose/sql.ts";
import { choosesOperation } from "../../lexicon/roles.ts";
import { isLabel, isShortFlag, shareWord } from "../../lexicon/spelling.ts";
import { nounsIn, verbOfCommand } from "../../lexicon/verbs.ts";
import { wordsIn } from "../../lexicon/words.ts";
import { sortedSet } from "../../memo.ts";
import { byLikeness, nearest } from "../../runtime/nearest.ts";
import type { MistakeEvidence, ToolEvidence } from "../evidence.ts";
import { lacksCommand, namesBeside, nodeOf, ownerAbove } from "../interface.ts";
import { joinPath, scoped } from "../paths.ts";
import { type Facts, factsOf } from "./facts.ts";
import { isAboutCommand, locateFault } from "./fault.ts";
import { isPositional, siteOf, textOf } from "./reading.ts";
import { argumentsUsed, commandsUsed } from "./working-calls.ts";

const MAX_CHOICES = 8;

/** What is wrong, what there is instead, and the refusal, where no machine would accept the call. */
interface Complaint {
  problem: string;
  choices: string[];
  refusal: { command?: string; param?: string; path?: string; values?: string[] } | null;
  /** The problem's own sentence says what to do. */
  telling?: boolean;
}

function resembling(word: string, all: string[]): string[] {
  const nouns = nounsIn(word);
  const related = byLikeness(word, all).filter((choice) => shareWord(nouns, wordsIn(choice)));
  const slips = nearest(word, all).filter((choice) => choice.length * 2 >= word.length);
  // A caller who meant to read is never pointed at something that writes.
  const safe = (choice: string): boolean =>
    verbOfCommand(word) !== "read" || (verbOfCommand(choice) ?? "read") === "read";
  return [...new Set([...slips, ...related])].filter((choice) => choice !== word && safe(choice)).slice(0, 4);
}

/** All the choices where they are few, else only those that resemble the word. */
const choicesFor = (word: string, all: string[]): string[] =>
  all.length <= MAX_CHOICES ? byLikeness(word, all) : resembling(word, all);

/** The few words that working calls give a parameter which chooses the operation. */
function operationsUsed(command: string, param: string, evidence: ToolEvidence): string[] {
  const used = choosesOperation(param) ? (argumentsUsed(command, evidence) ?? []) : [];
  return sortedSet(
    used.filter((arg) => arg.param === param && !arg.opaque).map(({ value }) => textOf(value)),
  ).filter(isLabel);
}

function aboutCommand(
  mistake: MistakeEvidence,
  command: string,
  evidence: ToolEvidence,
  facts: Facts,
): Complaint {
  const { token, invocation, allowed } = mistake;
  if ("argv" in invocation && token === invocation.argv[0])
    return { problem: `${evidence.tool} is not installed here.`, choices: [], refusal: null };
  const parent = "argv" in invocation ? command : "";
  const path = joinPath(parent, token ?? "");
  const siblings = allowed ?? [...(nodeOf(facts.contract, parent)?.children.keys() ?? [])];
  const asked = "argv" in invocation || token === invocation.name;
  const certain = asked && (allowed !== null || lacksCommand(facts.contract, path)) && isLabel(token ?? "");
  const problem = `${evidence.tool} has no ${"argv" in invocation ? "command" : "tool"} "${path}".`;
  return {
    problem,
    choices:
      siblings.length > 0
        ? choicesFor(token ?? "", siblings)
        : resembling(token ?? "", commandsUsed(parent, evidence)),
    refusal: certain ? { command: path } : null,
  };
}

export function complaintOf(mistake: MistakeEvidence, evidence: ToolEvidence): Complaint | null {
  const facts = factsOf(evidence);
  const { command, arg } = locateFault(mistake, evidence);
  const { kind, token } = mistake;
  const subject = joinPath(evidence.tool, command);
  if (isAboutCommand(mistake)) return aboutCommand(mistake, command, evidence, facts);
  if (queryAtFault(mistake) !== undefined) {
    const noun = sqlNoun(mistake.fingerprint.detail);
    const problem = noun
      ? `The database does not find the ${noun} "${token}". Look up its schema before guessing again.`
      : `The schema has no "${token}" there. Look up the type's fields with __type before guessing again.`;
    return { problem, choices: [], refusal: null, telling: true };
  }
  if (kind === "missing_required" && token) {
    const choices = facts.values(command, token) ?? operationsUsed(command, token, evidence);
    return {
      problem: `${subject} needs ${token}.`,
      choices: choices.slice(0, MAX_CHOICES * 2),
      refusal: null,
    };
  }
  if (kind === "unexpected_argument")
    return {
      problem: `${subject} takes fewer arguments. Do not just leave one out: run it once for each, or look for a flag that takes it.`,
      choices: [],
      refusal: null,
      telling: true,
    };
  if (!arg) return null;
  const site = { ...scoped(command), ...siteOf(arg.param) };
  if (kind === "unknown_flag" || kind === "unknown_param" || arg.param.endsWith(`.${token}`)) {
    const owner = ownerAbove(facts.contract, command, arg.param);
    if (owner !== undefined) {
      // A refusal would also stop the calls that have the flag in its right place.
      const problem = `${arg.param} is a flag of ${joinPath(evidence.tool, owner)}: put it before "${command.slice(owner.length).trim()}".`;
      return { problem, choices: [], refusal: null, telling: true };
    }
    const { names, complete } = namesBeside(facts.contract, command, arg.param);
    // A program with no subcommands is often a system's own, and another system's build has other flags.
    const certain = (complete || mistake.allowed !== null) && command !== "" && !/^-[^-]/.test(arg.param);
    const used = (argumentsUsed(command, evidence) ?? []).map(({ param }) => param);
    const real = sortedSet([...names, ...used]).filter((name) => name !== "--help" && name !== arg.param);
    const near = isShortFlag(arg.param)
      ? []
      : mistake.allowed
        ? choicesFor(token ?? "", mistake.allowed)
        : resembling(arg.param, real);
    const all = mistake.allowed ?? (complete ? names.filter((name) => name !== "--help") : []);
    const choices = near.length > 0 ? near : byLikeness(arg.param, all).slice(0, MAX_CHOICES * 2);
    return {
      problem: `${subject} has no ${isShortFlag(arg.param) ? token : arg.param}${certain ? "" : " here"}.`,
      choices,
      refusal: certain ? site : null,
    };
  }
  const value = kind === "invalid_value" ? (token ?? "") : textOf(arg.value);
  const valid = facts.values(command, arg.param);
  if (!isLabel(value)) return null;
  const name = isPositional(arg) ? (mistake.param ?? "this argument") : arg.param;
  const problem = `${name} does not take "${value}".`;
  if (!valid)
    return {
      problem,
      choices: choicesFor(value, operationsUsed(command, arg.param, evidence)),
      refusal: null,
    };
  return { problem, choices: choicesFor(value, valid), refusal: { ...site, values: [value.toLowerCase()] } };
}
