import { replyOf } from "../../calls/requests/reply.ts";
import { ABSENT } from "../argv/fallback.ts";
import type { Examined } from "../examine.ts";
import { isInterpreter, isLookUp, onlyAssists, runsOthers } from "../programs.ts";
import { isRequest, replyLines } from "../requests.ts";
import { shorten } from "../text.ts";
import { differences } from "./difference.ts";

/** A refusal is short, and what failed at length had started its work. */
const MAX_OUTPUT = 3000;
export const MAX_LOOKS = 4;

/** What a call failed with, though its request's client exited with 0. */
export function errorOf({ call, main, failure, findings }: Examined): string | undefined {
  const refused = findings.length === 0 && isRequest(main) && replyOf(call.output) === "refused";
  return refused ? shorten(replyLines(call.output)[0] ?? "") : failure?.error;
}

function mayBeRefusal({ call, main, invocations }: Examined, error: string): boolean {
  if (call.output.length > MAX_OUTPUT || ABSENT.test(error)) return false;
  if (!("argv" in main)) return invocations.filter(isRequest).length <= 1 && main.input !== null;
  const programs = invocations.filter((each) => !onlyAssists(each));
  const inline = isInterpreter(main) && !main.interpreter;
  return programs.length === 1 && programs[0] === main && !inline && !runsOthers(main);
}

/**
 * Turns into mistakes the failures whose wording no dialect knows, where the very next attempt shows that only
 * the way of asking was wrong. Any other call between them might have removed the cause instead.
 */
export function readByFixes(calls: readonly Examined[]): void {
  // From the last, so that a retry which failed for a further mistake is already known as one.
  for (let index = calls.length - 2; index >= 0; index--) {
    const failed = calls[index];
    const error = failed && errorOf(failed);
    if (!failed || error === undefined || !mayBeRefusal(failed, error)) continue;
    const { call, main: invocation } = failed;
    const retry = calls
      .slice(index + 1, index + 1 + MAX_LOOKS)
      .find((later) => !isLookUp(later.main) && (call.batch === null || later.call.batch !== call.batch));
    if (retry?.main.tool !== invocation.tool || "argv" in retry.main !== "argv" in invocation) continue;
    const wentOn = retry.findings.length > 0 && retry.call.output !== call.output;
    if ((retry.call.status !== "ok" || errorOf(retry) !== undefined) && !wentOn) continue;
    failed.findings = differences(invocation, retry.main, call.output).map((fault) => ({
      ...fault,
      invocation,
      error,
    }));
    if (failed.findings.length > 0) failed.failure = null;
  }
}
