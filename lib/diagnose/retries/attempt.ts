import { asInterpreted, harnessInvocation, type Invocation } from "../../calls/invocation.ts";
import { programIs } from "../../lexicon/programs.ts";
import { perObject } from "../../memo.ts";
import { WHOLE_SHELL } from "../../runtime/rule.ts";
import type { Examined } from "../examine.ts";
import type { Finding } from "../finding.ts";
import { isInterpreter, isLookUp, onlyAssists } from "../programs.ts";
import { likestQuery, queryAtFault } from "../queries.ts";
import { isRequest } from "../requests.ts";
import { isLeastEdit } from "./least-edit.ts";
import { likeness, piecesOf } from "./likeness.ts";
import { partsOf } from "./parts.ts";

/** The invocation of a later call that tries the same thing, and how surely, from 0 to 1. */
export interface Attempt {
  invocation: Invocation;
  score: number;
}

const MAX_INVOCATIONS = 40;
const MAX_WORDS = 400;
/** Lines this alike are one line, edited. */
const SAME_LINE = 0.56;

const wordsOf = perObject(({ call: { commands, input } }: Examined): Set<string> => {
  const text = typeof input === "string" ? input : commands.join(" ");
  return new Set(text.split(/[\s'"`;|&()]+/, MAX_WORDS).filter((word) => word.length > 1));
});

function lineLikeness(a: Examined, b: Examined): number {
  const [first, second] = [[...wordsOf(a)], wordsOf(b)];
  const shared = first.filter((word) => second.has(word));
  // The next task of a series is the same line with another number.
  const isId = (word: string): boolean => /(^|[/#=-])\d{3,}($|\/)/.test(word);
  const otherIds =
    first.some((word) => isId(word) && !second.has(word)) &&
    [...second].some((word) => isId(word) && !first.includes(word));
  // A long word, such as a path, says more than a short one.
  const weight = (words: string[]): number => words.reduce((sum, word) => sum + Math.sqrt(word.length), 0);
  return otherIds || first.length < 3 ? 0 : (2 * weight(shared)) / (weight(first) + weight([...second]));
}

/** The shell tool's own input was wrong, and not the line in it; the call given is one of that tool. */
export const refusedByHarness = ({ invocation }: Finding, { call }: Examined): boolean =>
  call.commands.length > 0 &&
  !("argv" in invocation) &&
  invocation.tool === call.harness &&
  invocation.name === (call.name ?? "shell");

/** With a pattern that was refused, only another much like it is a retry. */
function keepsPattern(wrong: Invocation, later: Invocation): boolean {
  const [before = [], after = []] = [wrong, later].map((each) => {
    const values = partsOf(each).parts.map(({ value }) => value ?? "");
    return piecesOf(
      values.find((value) => /[|\\(["]/.test(value)) ?? values.find((value) => /\D/.test(value)) ?? "",
    );
  });
  return after.filter((piece) => before.includes(piece)).length >= after.length / 2;
}

/** A look-up mends only a look-up that was itself written wrongly, and not the name that one asked about. */
function mendsLookUp({ invocation: wrong, kind }: Finding, later: Invocation): boolean {
  if (!isLookUp(wrong)) return false;
  return "argv" in wrong || (kind !== "unknown_tool" && "name" in later && later.name === wrong.name);
}

export function bestAttempt(finding: Finding, earlier: Examined, later: Examined): Attempt | undefined {
  const wrong = finding.invocation;
  if (refusedByHarness(finding, later)) {
    const { commands } = later.call;
    const same =
      partsOf(wrong).parts.some(({ value }) => value === commands.join("\n")) ||
      commands.join() === earlier.call.commands.join();
    return { invocation: harnessInvocation(later.call), score: same ? 1 : lineLikeness(earlier, later) };
  }
  const query = queryAtFault(finding);
  if (query !== undefined) {
    // The same database is also asked for its schema, which is no retry.
    const same = later.invocations.filter(({ tool }) => tool === wrong.tool);
    const attempts = same.map((invocation) => ({
      invocation,
      score: likestQuery(query, invocation)?.score ?? 0,
    }));
    return attempts.sort((a, b) => b.score - a.score)[0];
  }
  const searches =
    finding.kind === "escaping" && finding.cause !== "leading dash" && programIs(wrong.tool, "searches");
  const interpreting = "argv" in wrong && isInterpreter(wrong) && !wrong.interpreter;
  const candidates = later.invocations
    .filter((invocation) => isRequest(wrong) || !isRequest(invocation))
    .slice(0, MAX_INVOCATIONS)
    .map((invocation) => (interpreting && "argv" in invocation ? asInterpreted(invocation) : invocation))
    .filter((invocation) => !searches || keepsPattern(wrong, invocation))
    .filter((invocation) => !isLookUp(invocation) || mendsLookUp(finding, invocation));
  const [best] = candidates
    .map((invocation) => ({
      invocation,
      score: isLeastEdit(finding, invocation) ? 1 : likeness(finding, invocation),
    }))
    .sort((a, b) => b.score - a.score);
  // A filter or a broken line says little by itself: what it is for lies in the rest of the line.
  const byLine = finding.kind === "escaping" || ("argv" in wrong && onlyAssists(wrong));
  if (!byLine || !best || later.call.commands.length === 0) return best;
  // The file that it read may now be piped in.
  const files = partsOf(wrong).parts.flatMap(({ value }) => (value?.includes("/") ? [value] : []));
  const moved =
    finding.kind !== "escaping" &&
    files.length > 0 &&
    files.every((file) => wordsOf(later).has(file)) &&
    candidates.some(({ tool }) => tool === wrong.tool);
  const score = Math.max(lineLikeness(earlier, later), moved ? SAME_LINE : 0);
  if (score < SAME_LINE || score <= best.score) return best;
  const sameTool = candidates.filter(({ tool }) => tool === wrong.tool);
  const added = candidates.find(({ tool }) => !earlier.invocations.some((other) => other.tool === tool));
  const place = earlier.invocations.filter(({ tool }) => tool === wrong.tool).indexOf(wrong);
  const invocation = sameTool[place] ?? sameTool[0] ?? (wrong.tool === WHOLE_SHELL ? best.invocation : added);
  return invocation ? { invocation, score } : best;
}
