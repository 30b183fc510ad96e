import { inlineCode } from "../exports/markdown.ts";
import { verbOf } from "../lexicon/verbs.ts";
import { squash } from "../lexicon/words.ts";
import { plural } from "../plural.ts";
import type { MistakeEvidence, ToolEvidence } from "../rules/evidence.ts";
import { commandsUnder, hasCommand, listedValues, paramOf } from "../rules/interface.ts";
import { isAboutCommand } from "../rules/learn/fault.ts";
import { textOf } from "../rules/learn/reading.ts";
import { joinPath } from "../rules/paths.ts";
import { isWithin } from "../runtime/commands.ts";
import { commonest, costOf, type Item, MIN_SESSIONS, sessionsOf } from "./item.ts";
import { fixOf, type Observed, type Use, workingUses } from "./use.ts";

// Items for a pattern whose callers had another name in mind.

const NAMED = ["unknown_flag", "unknown_param", "unknown_command", "unknown_tool", "invalid_value"];

/** The `add` of `issue relation add`, which the error does not reach and the fix keeps. */
function verbAfter({ invocation, token, fix }: MistakeEvidence): string {
  if (!("argv" in invocation) || !fix || !("argv" in fix.invocation)) return "";
  const next = invocation.argv[invocation.argv.indexOf(token ?? "") + 1] ?? "";
  return verbOf(next) && fix.invocation.argv.slice(1, 4).includes(next) ? next : "";
}

/** What the caller wrote, as a whole command, a parameter or a value. */
export function wrongName(mistake: MistakeEvidence): string {
  const { kind, token, fingerprint } = mistake;
  if (kind === "unknown_command") return joinPath(fingerprint.command, token ?? "", verbAfter(mistake));
  return kind === "unknown_param" ? (token ?? "").replace(/\.\d+(?=\.)/g, ".*") : (token ?? "");
}

/** Whether the contract has come to list what the caller wrote. */
export function isListedNow(mistake: MistakeEvidence, { contract }: ToolEvidence): boolean {
  const [name, { command, param }] = [wrongName(mistake), mistake.fingerprint];
  if (!contract || !NAMED.includes(mistake.kind)) return false;
  if (isAboutCommand(mistake)) return hasCommand(contract, name);
  if (mistake.kind === "invalid_value")
    return listedValues(contract, command, param)?.includes(name) ?? false;
  return paramOf(contract, command, name) !== undefined;
}

function rightName(mistake: MistakeEvidence, evidence: ToolEvidence): string[] {
  const [fix, replacement] = [fixOf(mistake, evidence), mistake.fix?.replacement];
  if (!fix || !replacement) return [];
  if (isAboutCommand(mistake)) return [fix.command];
  const isGiven = ({ param, value }: Use["args"][number]): boolean =>
    mistake.kind === "invalid_value" ? textOf(value).split(",").includes(replacement) : param === replacement;
  return fix.args.some(isGiven) ? [replacement] : [];
}

/** Whether a call has `name` in the role that the mistake's wrong name had. */
function holds({ command, args }: Use, name: string, like: MistakeEvidence): boolean {
  // A command that the contract lacks is read as its group's first arguments.
  const words = args.flatMap(({ positional, value }) => (positional ? textOf(value) : []));
  if (isAboutCommand(like)) return isWithin(joinPath(command, ...words), name);
  return args.some(({ param, value }) =>
    like.kind === "invalid_value"
      ? param === like.fingerprint.param && textOf(value) === name
      : param === name,
  );
}

/** The calls in which a rule put the real name in place of a guess. */
const mendedTo = (right: string, like: MistakeEvidence, { handled }: Observed): Observed["handled"] =>
  handled.filter(({ guess, ran }) => guess && !holds(guess, right, like) && holds(ran, right, like));

/** Sessions that used the real name with no wrong guess at it. */
function knowers(first: MistakeEvidence, right: string, evidence: Observed): number {
  const guessers = new Set([
    ...sessionsOf(
      evidence.mistakes.filter(
        (other) => other.pattern === first.pattern || rightName(other, evidence)[0] === right,
      ),
    ),
    ...mendedTo(right, first, evidence).flatMap(({ sessions }) => sessions),
  ]);
  const users = workingUses(evidence).flatMap((use) => (holds(use, right, first) ? use.sessions : []));
  return new Set(users.filter((session) => !guessers.has(session))).size;
}

export function namingItem(all: MistakeEvidence[], evidence: Observed): Item | null {
  const wrong = commonest(all.map(wrongName))?.text;
  // A pattern of values may hold many, such as dates, of which none is a name.
  const mistakes = all.filter((mistake) => squash(wrongName(mistake)) === squash(wrong ?? ""));
  const [first] = mistakes;
  if (sessionsOf(mistakes).length < MIN_SESSIONS) return null;
  const rights = mistakes.flatMap((mistake) => rightName(mistake, evidence));
  const right = commonest(rights);
  if (
    !first ||
    !wrong ||
    !NAMED.includes(first.kind) ||
    !right ||
    right.count < 2 ||
    2 * right.count <= rights.length
  )
    return null;
  const [guess, real] = [inlineCode(wrong), inlineCode(right.text)];
  const absorbed = mendedTo(right.text, first, evidence).flatMap(({ guess, sessions }) =>
    guess && holds(guess, wrong, first) ? sessions : [],
  );
  const guessers = new Set([...sessionsOf(mistakes), ...absorbed]).size;
  const done = mistakes.every((mistake) => wrongName(mistake) !== wrong || isListedNow(mistake, evidence));
  const common = { saves: costOf(mistakes), mistakes, done };
  const { contract } = evidence;
  const erred = new Set(mistakes.map(({ fingerprint }) => fingerprint.command));
  const elsewhere =
    contract && (first.kind === "unknown_flag" || first.kind === "unknown_param")
      ? commandsUnder(contract, "").find(
          (path) =>
            !erred.has(path) && paramOf(contract, path, wrong) && !paramOf(contract, path, right.text),
        )
      : undefined;
  if (elsewhere !== undefined) {
    const here = inlineCode(first.fingerprint.command);
    return {
      kind: "consistent",
      summary: `Use one name: it is ${guess} in ${inlineCode(elsewhere)} and ${real} in ${here}.`,
      evidence: `Callers carried ${guess} over in ${plural(guessers, "session")}.`,
      ...common,
    };
  }
  const others = knowers(first, right.text, evidence);
  if (guessers <= others) return null;
  const of =
    first.kind === "invalid_value" ? `the value ${real} of ${inlineCode(first.fingerprint.param)}` : real;
  return {
    kind: "rename",
    summary: `Rename ${of} to ${guess}, and keep the old name working.`,
    evidence: `${plural(guessers, "session")} guessed ${guess}; ${others} used ${real} with no wrong guess.`,
    ...common,
  };
}
