import type { Invocation } from "../../calls/invocation.ts";
import { asText } from "../../calls/json.ts";
import { replyOf } from "../../calls/requests/reply.ts";
import { isAlike } from "../../lexicon/alike.ts";
import { isRespelling } from "../../lexicon/spelling.ts";
import { sureNounsIn } from "../../lexicon/verbs.ts";
import { stemsIn } from "../../lexicon/words.ts";
import { getAt } from "../../runtime/serialize/input.ts";
import { findFlag } from "../argv/words.ts";
import type { Examined } from "../examine.ts";
import type { Finding } from "../finding.ts";
import { isLookUp } from "../programs.ts";
import { isRequest } from "../requests.ts";
import { bestAttempt, refusedByHarness } from "./attempt.ts";
import { isLeastEdit } from "./least-edit.ts";
import { isWithin, partsOf } from "./parts.ts";
import { replacementIn } from "./replacement.ts";

export interface Chain {
  finding: Finding;
  /** The later calls spent on the mistake, the fix last. */
  steps: Examined[];
  fix: Invocation | null;
}

/** Turns of the model that are searched. A parallel batch is one turn. */
const MAX_TURNS = 10;
export const MAX_CALLS = 40;
/** A retry comes soon, so each turn that passes asks for more likeness. */
const LIKENESS_NEEDED = 0.5;
const DOUBT_PER_TURN = 0.025;

const sameInput = (a: Invocation, b: Invocation): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Whether a later invocation still holds the mistake, even if its error was hidden or it never ran. */
function repeats(finding: Finding, later: Invocation, sameLine: boolean): boolean {
  const { kind, token, param, value, invocation } = finding;
  // Quoting is gone by the time that a line is words, and a promoted failure may be mended elsewhere.
  if (kind === "escaping" || kind === "other") return sameLine;
  if (sameInput(invocation, later)) return true;
  if (isLeastEdit(finding, later)) return false;
  const { parts, path } = partsOf(later);
  if (later.tool !== invocation.tool) return false;
  if (kind === "unknown_tool") return path[0] === token;
  if (kind === "unknown_command") {
    const upTo =
      "argv" in invocation ? invocation.argv.slice(0, invocation.argv.indexOf(token ?? "") + 1) : [];
    return "argv" in later && upTo.every((word, at) => later.argv[at] === word);
  }
  if (path.join() !== partsOf(invocation).path.join()) return false;
  if (kind === "unknown_flag" && "argv" in later)
    return token !== null && findFlag(later, token)?.name === token;
  if (kind === "unknown_param") return parts.some((part) => isWithin(part, token));
  if (kind === "missing_required") {
    const named =
      !("argv" in later) ||
      (token?.startsWith("--") === true && !later.argv.some((word) => /^-\w/.test(word)));
    return (
      named &&
      !finding.cause &&
      !parts.some((part) => isWithin(part, token) || part.name?.includes(`.${token}`))
    );
  }
  if (value === undefined) return false;
  if ("argv" in later)
    return parts.some((part) => part.name === param && part.value?.split(",").includes(asText(value)));
  return JSON.stringify(getAt(later.input, param?.split(".") ?? [])) === JSON.stringify(value);
}

/** `list_comments` is not mended by `get_checks`: the caller has gone on to something else. */
function changesSubject(finding: Finding, later: Invocation): boolean {
  const { kind, token, invocation } = finding;
  if (token === null || !(kind === "invalid_value" || kind === "unknown_tool")) return false;
  if ("argv" in invocation || "argv" in later) return false;
  const sameOperation = later.name === invocation.name;
  if (kind === "unknown_tool" && !sameOperation) return false;
  const written =
    kind === "unknown_tool" ? JSON.stringify(later.input) : (replacementIn(finding, later) ?? "");
  const namesOperation =
    [token, written].some(
      (name) => sureNounsIn(name).length > 0 && sureNounsIn(name).length < stemsIn(name).length,
    ) && sureNounsIn(token).length > 0;
  const kept = sureNounsIn(token).some((noun) => stemsIn(written).some((word) => isAlike(noun, word)));
  return !sameOperation || (namesOperation && !kept);
}

/** A caller may look around with a related tool just before using the one that it meant. */
function closerFollows({ kind, token }: Finding, attempt: Invocation, next: readonly Examined[]): boolean {
  const meant = (each: Invocation): boolean =>
    "name" in each && each.name !== token && isRespelling(each.name, token ?? "");
  return (
    kind === "unknown_tool" &&
    !meant(attempt) &&
    next.some(({ main, findings }) => meant(main) && findings.length === 0)
  );
}

/** The calls after `index` that were issued once its result was known, turn by turn. */
function turnsAfter(calls: readonly Examined[], index: number): Examined[][] {
  const turns: Examined[][] = [];
  const batch = calls[index]?.call.batch;
  for (const later of calls.slice(index + 1, index + 1 + MAX_CALLS)) {
    if (batch && later.call.batch === batch) continue;
    const turn = turns.at(-1);
    if (turn && later.call.batch !== null && turn[0]?.call.batch === later.call.batch) turn.push(later);
    else if (turns.length < MAX_TURNS) turns.push([later]);
    else break;
  }
  return turns;
}

/** What cleared one mistake of an invocation cleared the others that it no longer holds. */
function borrowFix(chain: Chain, siblings: readonly Chain[]): Chain {
  const { finding } = chain;
  const lender = siblings.find(
    ({ finding: other, steps, fix }) =>
      fix !== null &&
      other.invocation === finding.invocation &&
      !repeats(finding, fix, false) &&
      !steps.at(-1)?.findings.some(({ kind, token }) => kind === finding.kind && token === finding.token),
  );
  return lender ? { ...lender, finding } : chain;
}

function followRetries(finding: Finding, earlier: Examined, turns: Examined[][]): Chain {
  const steps: Examined[] = [];
  const line = JSON.stringify([earlier.call.commands, earlier.call.input]);
  let quiet = 0;
  for (const [at, turn] of turns.entries()) {
    const needed = (finding.silent ? 0.8 : LIKENESS_NEEDED) + DOUBT_PER_TURN * quiet++;
    const best = turn
      .flatMap((later) => {
        const attempt = bestAttempt(finding, earlier, later);
        return attempt && attempt.score >= needed && !changesSubject(finding, attempt.invocation)
          ? [{ ...attempt, later }]
          : [];
      })
      .sort((a, b) => b.score - a.score)[0];
    if (!best) {
      const help = turn.filter(({ invocations }) =>
        invocations.some((each) => each.tool === finding.invocation.tool && isLookUp(each)),
      );
      if (!finding.silent) steps.push(...help);
      if (help.length > 0) quiet--;
      continue;
    }
    const { later, invocation } = best;
    const sameLine = JSON.stringify([later.call.commands, later.call.input]) === line;
    const own = later.findings.filter(
      (other) => other.invocation === invocation || other.kind === "escaping",
    );
    const again = own.some(
      (other) =>
        other.kind === finding.kind && other.token === finding.token && other.cause === finding.cause,
    );
    const held = again || (!refusedByHarness(finding, later) && repeats(finding, invocation, sameLine));
    // Doing it again without any error is no retry, only another use.
    if (held && (finding.silent || later.findings.length === 0)) continue;
    if (later.call.status === "unknown" || (!held && closerFollows(finding, invocation, turns[at + 1] ?? [])))
      continue;
    steps.push(later);
    quiet = 0;
    // A parser stops at its first complaint, so a further mistake or refusal does not show this one cleared.
    const unexplained = own.length === 0 && isRequest(invocation) && replyOf(later.call.output) === "refused";
    if (!held && !unexplained && own.every((other) => other.silent))
      return { finding, steps, fix: invocation };
  }
  return { finding, steps, fix: null };
}

/** Follows each mistake to its fix. `calls` are one agent's, in order, less the cancelled. */
export function chainsOf(calls: readonly Examined[]): Map<Examined, Chain[]> {
  const chains = new Map<Examined, Chain[]>();
  calls.forEach((earlier, index) => {
    if (earlier.findings.length === 0) return;
    const own = earlier.findings.map((finding) => followRetries(finding, earlier, turnsAfter(calls, index)));
    chains.set(
      earlier,
      own.map((chain) => (chain.fix ? chain : borrowFix(chain, own))),
    );
  });
  return chains;
}
