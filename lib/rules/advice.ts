import { canonicalJson } from "../calls/json.ts";
import { byLikeness, nearest } from "../runtime/nearest.ts";
import type { RuleBody } from "../runtime/rule.ts";
import { cueOf } from "./cue.ts";
import type { MistakeEvidence, ToolEvidence } from "./evidence.ts";
import { type Facts, factsOf } from "./facts.ts";
import { isAboutCommand, isAtFault, locateFault } from "./fault.ts";
import { lacksCommand, namesBeside, nodeOf } from "./interface.ts";
import type { Case } from "./lessons.ts";
import { sortedSet } from "./memo.ts";
import { isKept } from "./pairing.ts";
import { commonPath, joinPath, scoped } from "./paths.ts";
import { type Arg, isPositional, siteOf, textOf } from "./reading.ts";
import { isLabel, isShortFlag, shareWord, wordsIn } from "./spelling.ts";
import { choosesOperation, nounsIn, verbOfCommand } from "./vocabulary.ts";
import { argumentsUsed, commandsUsed } from "./working-calls.ts";

const MAX_CHOICES = 8;
const LEFT_OUT = "";

/** What is wrong, what there is instead, and the refusal, where no machine would accept the call. */
interface Complaint {
  problem: string;
  choices: string[];
  refusal: { command?: string; param?: string; path?: string; values?: string[] } | null;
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
  const path = "argv" in invocation ? joinPath(parent, token ?? "") : invocation.name;
  const siblings = allowed ?? [...(nodeOf(facts.contract, parent)?.children.keys() ?? [])];
  const certain = (allowed !== null || lacksCommand(facts.contract, path)) && isLabel(token ?? "");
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

function complaintOf(mistake: MistakeEvidence, evidence: ToolEvidence): Complaint | null {
  const facts = factsOf(evidence);
  const { command, arg } = locateFault(mistake, evidence);
  const { kind, token } = mistake;
  const subject = joinPath(evidence.tool, command);
  if (isAboutCommand(mistake)) return aboutCommand(mistake, command, evidence, facts);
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
    };
  if (!arg) return null;
  const site = { ...scoped(command), ...siteOf(arg.param) };
  if (kind === "unknown_flag" || kind === "unknown_param" || arg.param.endsWith(`.${token}`)) {
    const { names, complete } = namesBeside(facts.contract, command, arg.param);
    // A program with no subcommands is often a system's own, and another system's build has other flags.
    const certain = (complete || mistake.allowed !== null) && command !== "" && !/^-[^-]/.test(arg.param);
    const used = (argumentsUsed(command, evidence) ?? []).map(({ param }) => param);
    const real = sortedSet([...names, ...used]).filter((name) => name !== "--help" && name !== arg.param);
    const choices = isShortFlag(arg.param)
      ? []
      : mistake.allowed
        ? choicesFor(token ?? "", mistake.allowed)
        : resembling(arg.param, real);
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

/** What a caller went on to do, in names only: a bundle carries none of their text. */
function sequelOf({ mistake, edit, fix }: Case, facts: Facts): string[] {
  if (!fix) return [];
  if (!edit) return fix.tool !== mistake.invocation.tool && isAboutCommand(mistake) ? [fix.tool] : [];
  const faults = edit.changes.filter(
    (change) => change.from && isAtFault(mistake, change.from) && !isKept(change),
  );
  if (edit.from !== edit.to) {
    const answers = isAboutCommand(mistake) || faults.some(({ to }) => to);
    return answers && edit.to && !edit.from.startsWith(edit.to) && !edit.from.endsWith(edit.to)
      ? [edit.to]
      : [];
  }
  const shown = ({ param, value }: Arg): string =>
    joinPath(
      param,
      facts.values(edit.to, param)?.find((listed) => listed === textOf(value)),
    );
  return faults.flatMap(({ from, to }) => {
    if (!to)
      return from && !isPositional(from) && edit.changes.every((change) => change.from) ? [LEFT_OUT] : [];
    return !isPositional(to) && shown(to) !== from?.param ? [shown(to)] : [];
  });
}

function retryFor(cases: Case[], contains: string, command: string, evidence: ToolEvidence): RuleBody[] {
  const unchanged = cases.every(
    ({ mistake, fix }) => !fix || canonicalJson(fix) === canonicalJson(mistake.invocation),
  );
  const safe = nodeOf(factsOf(evidence).contract, command)?.command?.safeToRepeat;
  return unchanged && safe && cases.some(({ fix }) => fix)
    ? [{ type: "retry", tool: evidence.tool, ...scoped(command), contains }]
    : [];
}

/** For mistakes of one pattern and command that no rewrite can safely answer: the rules to try, best first. */
export function adviceFor(cases: Case[], evidence: ToolEvidence): RuleBody[] {
  const [first] = cases;
  if (!first) return [];
  const { tool } = evidence;
  const mistakes = cases.map(({ mistake }) => mistake);
  const contains = cueOf(first.mistake);
  const command = commonPath(mistakes.map((mistake) => locateFault(mistake, evidence).command));
  const complaint = complaintOf(first.mistake, evidence);
  if (!complaint) return contains ? retryFor(cases, contains, command, evidence) : [];
  const { problem, choices, refusal } = complaint;
  const sequels = sortedSet(cases.flatMap((one) => sequelOf(one, factsOf(evidence))))
    .filter((one) => !choices.includes(one))
    .slice(0, 3);
  const used = sequels.filter((one) => one !== LEFT_OUT);
  const did = used.length > 0 ? `used ${used.join(" or ")} instead` : "left it out";
  const sequel = sequels.length > 0 ? `Other callers ${did}; check that this does what you need.` : "";
  const useful =
    choices.length > 0 || cases.some(({ fix }) => fix) || first.mistake.kind === "unexpected_argument";
  const says = choices.length > 0 || sequels.length > 0 || first.mistake.kind !== "missing_required";
  if (!(useful && says) && !first.mistake.silent) return [];
  const offer = choices.length > 0 ? `Nearest choices: ${choices.join(", ")}.` : "";
  return [
    ...(refusal
      ? [
          {
            type: "reject" as const,
            tool,
            ...refusal,
            message: joinPath(problem, sequel),
            ...(choices.length > 0 && { choices }),
          },
        ]
      : []),
    ...(contains
      ? [
          {
            type: "hint" as const,
            tool,
            ...scoped(command),
            contains,
            advice: joinPath(problem, offer, sequel),
          },
        ]
      : []),
  ];
}
