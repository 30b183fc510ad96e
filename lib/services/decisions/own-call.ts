import type { Call } from "../../calls/call.ts";
import { joinWords } from "../../calls/quote.ts";
import type { CallMaker, Draft, Result } from "../../logs/draft.ts";
import { targetOf } from "../../logs/tools.ts";
import type { Environment, RuntimeCall } from "../../runtime/decision.ts";
import type { DecisionRecord } from "../../runtime/record.ts";
import { ownKey } from "./sighting.ts";

/** A runtime's call in the fields of a stored one. */
export function wordsOf(call: RuntimeCall): Pick<Call, "commands" | "server" | "name" | "input"> {
  if (!("tool" in call)) {
    return {
      commands: ["line" in call ? call.line : joinWords(call.argv)],
      server: null,
      name: null,
      input: null,
    };
  }
  const slash = call.tool.indexOf("/");
  const server = slash < 0 ? null : call.tool.slice(0, slash);
  return { commands: [], ...targetOf(server, call.tool.slice(slash + 1), call.input) };
}

export function asRuntimeCall(call: Call): RuntimeCall {
  if (call.commands.length > 0) return { line: call.commands.join("\n") };
  return { tool: `${call.server ?? call.harness}/${call.name}`, input: call.input };
}

/** Of the facts that a rule's `when` tests, a stored call keeps only its project. */
export const environmentOf = (call: Call): Environment => ({ project: call.project ?? undefined });

/** The call with the words that a runtime gave it. */
export function withWords<Written extends Call>(call: Written, words: RuntimeCall): Written {
  const { commands, name, input } = wordsOf(words);
  return { ...call, commands, input, name: name ?? call.name };
}

/** Where a runtime sees no session, each hour of its work in a project stands for one. */
export function sessionOf({ session, runtime, time, project }: DecisionRecord): string {
  if (session !== undefined) return session;
  const hour = `${new Date(time).toISOString().slice(0, 13).replace("T", " ")}:00 UTC`;
  return [runtime, hour, project].filter(Boolean).join(", ");
}

function resultOf({ result, outcome, adapter, message }: DecisionRecord): Result | null {
  if (result) return { ...result, output: result.output ?? "", shown: result.size };
  // A hook sees the end of no other call, so its refusals alone would be a mistake rate of 100%.
  if (outcome !== "reject" || adapter === "hook") return null;
  return { status: "failed", output: `sancho: rejected: ${message ?? ""}` };
}

/** The call that a decision shows, as the caller wrote it; null where its result is not known. */
export function ownCall(record: DecisionRecord, release: number | null, maker: CallMaker): Call | null {
  const result = resultOf(record);
  if (!result) return null;
  const { commands, ...words } = wordsOf(record.call);
  const draft: Draft = {
    ...words,
    commands: commands.length > 0 ? commands : undefined,
    id: record.id,
    session: sessionOf(record),
    time: Date.parse(record.time),
    harness: record.harness ?? "agent",
    project: record.project,
  };
  const call = maker.call(draft, ownKey(record.id), 0);
  maker.complete(call, result, null);
  return { ...call, release, decision: record.id };
}
