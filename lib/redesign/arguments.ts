import { inlineCode } from "../exports/markdown.ts";
import { squash } from "../lexicon/words.ts";
import { plural } from "../plural.ts";
import type { MistakeEvidence, ToolEvidence } from "../rules/evidence.ts";
import { commandsUnder, nodeOf, paramOf } from "../rules/interface.ts";
import { textOf } from "../rules/learn/reading.ts";
import { findViolations } from "../runtime/violations.ts";
import { commonest, costOf, type Item, sessionsOf } from "./item.ts";
import { fixOf, readUse, workingUses } from "./use.ts";

// Items for a pattern whose callers put an argument elsewhere, or left it out.

/** The flag that the fix gave a positional argument's value to, or took it from. */
function movedFlag(mistake: MistakeEvidence, evidence: ToolEvidence): string[] {
  const [before, after] = [readUse(mistake.invocation, evidence), fixOf(mistake, evidence)];
  if (after?.command !== before.command) return [];
  const [flagged, placed] = mistake.kind === "unknown_flag" ? [before, after] : [after, before];
  const isMoved = ({ param, value, positional }: (typeof before.args)[number]): boolean =>
    !positional &&
    !placed.args.some((other) => other.param === param) &&
    placed.args.some((other) => other.positional && other.value === value);
  return flagged.args.filter(isMoved).map(({ param }) => param);
}

/** One thing is a flag here and a positional argument there. */
export function placingItem(mistakes: MistakeEvidence[], evidence: ToolEvidence): Item | null {
  const { contract } = evidence;
  const flag = commonest(mistakes.flatMap((mistake) => movedFlag(mistake, evidence)));
  const command = commonest(mistakes.map(({ fingerprint }) => fingerprint.command))?.text ?? "";
  if (contract?.form !== "argv" || !flag || 2 * flag.count < mistakes.length) return null;
  const typedFlag = mistakes[0]?.kind === "unknown_flag";
  const isTwin = (path: string): boolean =>
    typedFlag
      ? paramOf(contract, path, flag.text) !== undefined
      : (nodeOf(contract, path)?.positionals.some(({ name }) => squash(name) === squash(flag.text)) ?? false);
  const twin = commandsUnder(contract, "").find((path) => path !== command && isTwin(path));
  if (twin === undefined) return null;
  const [asFlag, asPositional] = (typedFlag ? [twin, command] : [command, twin]).map(inlineCode);
  return {
    kind: "consistent",
    summary: `Take ${inlineCode(flag.text)} one way: it is a flag in ${asFlag} and a positional argument in ${asPositional}.`,
    evidence: `Callers gave it to ${inlineCode(command)} the other way in ${plural(sessionsOf(mistakes).length, "session")}.`,
    saves: costOf(mistakes),
    mistakes,
    done: mistakes.some(
      (mistake) =>
        movedFlag(mistake, evidence).length > 0 && findViolations(mistake.invocation, contract).length === 0,
    ),
  };
}

/** Some help pages mark no flag as required, so that a missing mark shows nothing. */
function isOptional({ contract }: ToolEvidence, command: string, name: string): boolean {
  const param = contract && paramOf(contract, command, name);
  if (!contract || !param || param.required) return false;
  const marks = contract.commands.some(({ params }) =>
    params?.some((flag) => flag.required && flag.position === undefined),
  );
  return contract.form !== "argv" || marks || /\bdefault/i.test(param.summary ?? "");
}

const OFTEN = 0.2;
const NEARLY_ALWAYS = 0.85;

/** A required parameter is often forgotten, and nearly always gets one value. */
export function defaultItem(mistakes: MistakeEvidence[], evidence: ToolEvidence): Item | null {
  const [first] = mistakes;
  if (first?.kind !== "missing_required" || !first.token) return null;
  const [name, { command }] = [first.token, first.fingerprint];
  const given = workingUses(evidence).flatMap((use) => {
    const arg = use.command === command ? use.args.find(({ param }) => param === name) : undefined;
    return arg ? Array.from({ length: use.count }, () => arg) : [];
  });
  const usual = commonest(
    given.flatMap(({ value, opaque }) => (opaque || value === undefined ? [] : textOf(value))),
  );
  if (
    !usual ||
    usual.count < 3 ||
    usual.count < NEARLY_ALWAYS * given.length ||
    mistakes.length < OFTEN * given.length
  )
    return null;
  return {
    kind: "default",
    summary: `Let ${inlineCode(name)} of ${inlineCode(command || evidence.tool)} default to ${inlineCode(usual.text)}.`,
    evidence: `It was forgotten in ${plural(sessionsOf(mistakes).length, "session")}, and ${usual.count} of ${plural(given.length, "working call")} gave it that value.`,
    saves: costOf(mistakes),
    mistakes,
    done: isOptional(evidence, command, name),
  };
}
