import { canonicalJson } from "../../calls/json.ts";
import { maskIndices } from "../../diagnose/json/paths.ts";
import { sortedSet } from "../../memo.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import type { ToolEvidence } from "../evidence.ts";
import { nodeOf } from "../interface.ts";
import { commonPath, joinPath, scoped } from "../paths.ts";
import { complaintOf } from "./complaint.ts";
import { cueOf } from "./cue.ts";
import { type Facts, factsOf } from "./facts.ts";
import { isAboutCommand, isAtFault, locateFault } from "./fault.ts";
import type { Case } from "./lessons.ts";
import { isKept } from "./pairing.ts";
import { type Arg, isPositional, textOf } from "./reading.ts";

const LEFT_OUT = "";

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
  // Diagnosis also sees a letter change within a cluster, and a key renamed with its value rewritten.
  const renamed = /^unknown_(flag|param)$/.test(mistake.kind) ? mistake.fix?.replacement : null;
  const inCluster =
    mistake.kind === "unknown_flag" && faults.some(({ from }) => from?.param !== mistake.token);
  const paired = !inCluster && faults.some(({ to }) => to);
  if (!paired && renamed && /^[\w.-]+$/.test(renamed)) return [maskIndices(renamed)];
  if (inCluster)
    return faults.every(
      ({ from, to }) => to?.param === from?.param.replace(mistake.token?.slice(1) ?? "", ""),
    )
      ? [LEFT_OUT]
      : [];
  const shown = ({ param, value }: Arg): string =>
    joinPath(
      param,
      facts.values(edit.to, param)?.find((listed) => listed === textOf(value)),
    );
  return faults.flatMap(({ from, to }) => {
    if (!to)
      return from && !isPositional(from) && edit.changes.every((change) => change.from) ? [LEFT_OUT] : [];
    if (from && from.param !== to.param && facts.hasParam(edit.to, from.param)) return [];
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
  const { problem, choices, refusal, telling } = complaint;
  const sequels = sortedSet(cases.flatMap((one) => sequelOf(one, factsOf(evidence))))
    .filter((one) => !choices.includes(one))
    .slice(0, 3);
  const used = sequels.filter((one) => one !== LEFT_OUT);
  const did = used.length > 0 ? `used ${used.join(" or ")} instead` : "left it out";
  const sequel = sequels.length > 0 ? `Other callers ${did}; check that this does what you need.` : "";
  // A hint follows the tool's own error, so what that says already is no news.
  const told = new Set(mistakes.flatMap(({ allowed, suggestion }) => [...(allowed ?? []), suggestion]));
  const guides = telling || sequels.length > 0;
  const refuses = refusal && (guides || choices.length > 0 || first.mistake.silent);
  const hints = contains && (guides || choices.some((choice) => !told.has(choice)));
  const offer = choices.length > 0 ? `Nearest choices: ${choices.join(", ")}.` : "";
  return [
    ...(refuses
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
    ...(hints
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
