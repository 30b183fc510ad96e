import { canonicalJson } from "../calls/json.ts";
import { isRedactedOrCut } from "../calls/placeholders.ts";
import { byLikeness, nearest } from "../runtime/nearest.ts";
import type { RuleBody } from "../runtime/rule.ts";
import type { MistakeEvidence, ToolEvidence } from "./evidence.ts";
import { type Facts, factsOf } from "./facts.ts";
import { isAboutCommand, isAtFault, locateFault } from "./fault.ts";
import { lacksCommand, namesBeside, nodeOf } from "./interface.ts";
import type { Case } from "./lessons.ts";
import { sortedSet } from "./memo.ts";
import { isKept } from "./pairing.ts";
import { commonPath, joinPath, scoped } from "./paths.ts";
import { type Arg, isPositional, siteOf, textOf } from "./reading.ts";
import { isLabel, shareWord, wordsIn } from "./spelling.ts";

const MAX_CHOICES = 8;
const MAX_CUE = 100;
const MIN_CUE = 10;

/** What is wrong, what there is instead, and the refusal, where no machine would accept the call. */
interface Complaint {
  problem: string;
  choices: string[];
  refusal: { command?: string; param?: string; path?: string; values?: string[] } | null;
}

/** All the choices where they are few, else only those that resemble the word. */
function choicesFor(word: string, all: string[]): string[] {
  if (all.length <= MAX_CHOICES && !word.startsWith("-")) return byLikeness(word, all);
  const related = byLikeness(word, all).filter((choice) =>
    shareWord(wordsIn(word).slice(-1), wordsIn(choice)),
  );
  return [...new Set([...nearest(word, all), ...related])].slice(0, 4);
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
  return { problem, choices: choicesFor(token ?? "", siblings), refusal: certain ? { command: path } : null };
}

function complaintOf(mistake: MistakeEvidence, evidence: ToolEvidence): Complaint | null {
  const facts = factsOf(evidence);
  const { command, arg } = locateFault(mistake, evidence);
  const { kind, token } = mistake;
  const subject = joinPath(evidence.tool, command);
  if (isAboutCommand(mistake)) return aboutCommand(mistake, command, evidence, facts);
  if (kind === "missing_required" && token) {
    const choices = facts.values(command, token) ?? [];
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
    const choices = /^-[^-]/.test(arg.param)
      ? []
      : choicesFor(token ?? "", mistake.allowed ?? names.filter((name) => name !== "--help"));
    return {
      problem: `${subject} has no ${arg.param}${certain ? "" : " here"}.`,
      choices,
      refusal: certain ? site : null,
    };
  }
  const value = kind === "invalid_value" ? (token ?? "") : textOf(arg.value);
  const valid = facts.values(command, arg.param);
  if (!valid || !isLabel(value)) return null;
  const name = isPositional(arg) ? (mistake.param ?? "this argument") : arg.param;
  return {
    problem: `${name} does not take "${value}".`,
    choices: choicesFor(value, valid),
    refusal: { ...site, values: [value.toLowerCase()] },
  };
}

/** What a caller went on to do, in names only: a bundle carries none of their text. */
function sequelOf({ mistake, edit, fix }: Case, facts: Facts): string[] {
  if (!fix) return [];
  if (!edit) return fix.tool === mistake.invocation.tool ? [] : [fix.tool];
  if (edit.from !== edit.to) return edit.to ? [edit.to] : [];
  const shown = ({ param, value }: Arg): string =>
    joinPath(
      param,
      facts.values(edit.to, param)?.find((listed) => listed === textOf(value)),
    );
  return edit.changes
    .filter((change) => change.from && isAtFault(mistake, change.from) && !isKept(change))
    .flatMap(({ from, to }) => (to && !isPositional(to) && shown(to) !== from?.param ? [shown(to)] : []));
}

/** The part of the error that is the same each time and tells this mistake from others. */
function cueOf({ error, token, kind }: MistakeEvidence, all: MistakeEvidence[]): string | undefined {
  const bare = token?.replace(/^-+/, "") ?? "";
  const lines = error
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => !/^usage\b/i.test(line));
  const line =
    lines.find((one) => bare !== "" && one.includes(token ?? "")) ??
    lines.find((one) => bare !== "" && one.includes(bare)) ??
    lines[0] ??
    "";
  const at =
    bare === ""
      ? -1
      : line.includes(token ?? "")
        ? line.indexOf(token ?? "") + (token?.length ?? 0) - bare.length
        : line.lastIndexOf(bare);
  const upTo =
    at < 0
      ? line
      : line.slice(
          0,
          kind === "unexpected_argument"
            ? at
            : at + bare.length + (/['"`]/.test(line.charAt(at + bare.length)) ? 1 : 0),
        );
  const parts = upTo.split(": ");
  // The longest ending that all of them print, less a prefix such as a path or a line number.
  const endings = parts
    .map((_, from) => parts.slice(from).join(": ").trim())
    .filter((cue) => cue.length >= MIN_CUE && cue.length <= MAX_CUE);
  return endings.find(
    (cue) =>
      !/[/\\]|:\d|line \d/.test(cue) &&
      !isRedactedOrCut(cue) &&
      all.every((one) => one.error.includes(cue) || one.token !== token),
  );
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
  const contains = first.mistake.silent ? undefined : cueOf(first.mistake, mistakes);
  const command = commonPath(mistakes.map((mistake) => locateFault(mistake, evidence).command));
  const complaint = complaintOf(first.mistake, evidence);
  if (!complaint) return contains ? retryFor(cases, contains, command, evidence) : [];
  const { problem, choices, refusal } = complaint;
  const sequels = sortedSet(cases.flatMap((one) => sequelOf(one, factsOf(evidence)))).slice(0, 3);
  const sequel =
    sequels.length > 0 ? `Others went on with ${sequels.join(" or ")}, which may not do the same.` : "";
  const useful = choices.length > 0 || sequels.length > 0 || first.mistake.kind === "unexpected_argument";
  if (!useful && !first.mistake.silent) return [];
  const offer = choices.length > 0 ? `It takes ${choices.join(", ")}.` : "";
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
