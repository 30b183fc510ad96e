import { type Call, compareCalls } from "../../calls/call.ts";
import type { Invocation } from "../../calls/invocation.ts";
import { dayAt } from "../../db/days.ts";
import { commandPath } from "../../diagnose/command-path.ts";
import type { Diagnosis, Mistake } from "../../diagnose/mistake.ts";
import { diagnoseTail, type Knowledge } from "../../diagnose/session.ts";
import { outputTokens } from "../../diagnose/tokens.ts";
import { digest } from "../../digest.ts";
import { isPrinted } from "../../rules/evidence.ts";
import { workingOutline } from "../../rules/outline.ts";
import { workingInvocations } from "../../rules/working.ts";
import { TRIAL_ERA, trialOfProject } from "../../trials/runs.ts";
import type { StoredCall } from "../calls/rows.ts";
import { followUp, ruleAtFault, type Turn } from "../decisions/follow-up.ts";
import { asItRan, type Handlings } from "../decisions/handling.ts";
import type { Hit } from "../decisions/hits.ts";
import type { Refusal } from "../decisions/refusal.ts";
import { clip, type ToolRef } from "../tools/directory.ts";
import { chooseCut, type Head, headAt, type Labels, labelsOf, leadsTo } from "./head.ts";
import type { CatalogKnowledge } from "./knowledge.ts";
import { outlineMistakes } from "./outline-mistakes.ts";
import type { StoredMistake } from "./stored-mistake.ts";
import { sumUsage, type Usage } from "./usage.ts";
import type { WorkingCalls } from "./working-calls.ts";

/** Where a mistake or a failure happened. */
export interface Place {
  call: StoredCall;
  project: string;
  model: string;
  toolId: string;
  era: number;
}

export interface FoundMistake extends Place {
  ordinal: number;
  chain: number[];
  fixCallId: number | null;
  answered: boolean;
  causedBy: string | null;
  detail: StoredMistake;
  outline: string;
}

export interface ToolUse extends ToolRef {
  form: "argv" | "json";
  troubled: boolean;
  large: boolean;
}

/** All that diagnosing a session or its tail yields, in the shape that it is stored. `tools` and `usage` are of the whole. */
export interface Findings extends Labels {
  id: string;
  /** The head that the calls followed, and the one to keep. */
  past: Head | null;
  head: Head | null;
  callIds: number[];
  working: WorkingCalls[];
  mistakes: FoundMistake[];
  /** The repository of its project, if a call tells it. */
  remote: string;
  failures: (Place & { signature: string })[];
  tools: Map<string, ToolUse>;
  usage: Usage[];
  /** The calls that a runtime saw, and what its rules did to them. */
  handled: number[];
  hits: Hit[];
}

export const lineOf = (call: Pick<Call, "commands">): string | null => call.commands.join("\n") || null;

/** The invocation under its tool's own name, which is the one that rules use. */
export function renamed(invocation: Invocation, name: string): Invocation {
  if (invocation.tool === name) return invocation;
  return "argv" in invocation
    ? { ...invocation, tool: name, argv: [name, ...invocation.argv.slice(1)] }
    : { ...invocation, tool: name };
}

function storedMistake({ chain: _chain, ...mistake }: Mistake, call: Call, tool: string): StoredMistake {
  const { fix, invocation } = mistake;
  return {
    ...mistake,
    invocation: renamed(invocation, tool),
    fingerprint: { ...mistake.fingerprint, tool },
    fix:
      fix?.invocation.tool === invocation.tool ? { ...fix, invocation: renamed(fix.invocation, tool) } : fix,
    call: call.key,
    line: lineOf(call),
  };
}

/** A refused call is about the program that was refused, and no tool printed anything for it. */
function noteRefusal(diagnosis: Diagnosis, { invocation }: Refusal, knowledge: Knowledge): void {
  diagnosis.failure = null;
  if (!invocation || diagnosis.mistakes.length > 0) return;
  diagnosis.main = invocation;
  diagnosis.command = commandPath(invocation, knowledge.contractOf(invocation.tool));
}

// Written out: this runs for every call, and Node 20 takes 8 µs over an object that opens with a spread and then grows.
function usageOf({ call, diagnosis, handling }: Turn, place: Place, toolId: string): Usage {
  const main = toolId === place.toolId;
  return {
    day: dayAt(call.time),
    toolId,
    command: main ? clip(diagnosis.command) : "",
    project: place.project,
    model: place.model,
    harness: clip(call.harness),
    release: handling?.release ?? 0,
    era: place.era || undefined,
    calls: Number(main),
    invoked: 1,
    failed: Number(main && call.status === "failed"),
    mistaken: Number(main && (diagnosis.mistakes.length > 0 || handling?.outcome === "reject")),
    outputTokens: main ? outputTokens(call) : 0,
  };
}

/** Of a whole session, or of the tail that follows a head. Null if that head no longer holds. */
export function findingsOf(
  { id, head: past }: Pick<Findings, "id" | "head">,
  stored: StoredCall[],
  knowledge: CatalogKnowledge,
  handlings: Handlings,
): Findings | null {
  const handled = stored.toSorted(compareCalls).map((call) => ({ call, handling: handlings.of(call) }));
  const calls = handled.map(({ call, handling }) => asItRan(call, handling));
  if (past && !leadsTo(past, calls)) return null;
  const labels = labelsOf(calls, past);
  const { project, model } = labels;
  const findings: Findings = {
    id,
    past,
    head: past,
    callIds: calls.map(({ rowId }) => rowId),
    working: [],
    mistakes: [],
    remote: clip(calls.find((call) => call.remote && call.project === project)?.remote ?? ""),
    failures: [],
    tools: new Map(past?.tools.map((tool) => [tool.id, { ...tool }])),
    usage: [...(past?.usage ?? [])],
    handled: [],
    hits: [],
    ...labels,
  };
  const byKey = new Map(calls.map((call) => [call.key, call]));
  const known = knowledge.inProject(project);
  const { diagnoses, cuts } = diagnoseTail(calls, known, past?.memory);
  const cut = chooseCut(cuts, calls, past);
  const turns: Turn[] = [];
  for (const [index, diagnosis] of diagnoses.entries()) {
    const { call, handling } = handled[index] ?? {};
    // Where the rewrite is not known, the contract would be held against words that never ran.
    const unseen = handling?.outcome === "rewrite" && !handling.ran;
    if (unseen) diagnosis.mistakes = diagnosis.mistakes.filter(({ silent }) => !silent);
    if (handling?.refusal) noteRefusal(diagnosis, handling.refusal, known);
    if (call) turns.push({ diagnosis, call, handling });
  }

  const byName = new Map<string, ToolUse>();
  const toolUse = (invocation: Invocation, name = invocation.tool): ToolUse => {
    const met = byName.get(name);
    if (met) return met;
    const tool = knowledge.directory(name, project);
    const form = "argv" in invocation ? "argv" : "json";
    const use = findings.tools.get(tool.id) ?? { form, troubled: false, large: false, ...tool };
    findings.tools.set(tool.id, use);
    byName.set(name, use);
    return use;
  };

  const working = new Map<string, WorkingCalls>();
  for (const [index, turn] of turns.entries()) {
    if (index === cut?.at) {
      findings.head = headAt(cut, calls, findings);
      working.clear();
    }
    const { diagnosis, handling } = turn;
    const call = byKey.get(diagnosis.call);
    if (!call) continue;
    const { rowId: callId, release, time } = call;
    const where = { project, model: clip(call.model ?? model), toolId: toolUse(diagnosis.main).id };
    const era = trialOfProject(project) ? TRIAL_ERA : (release ?? handlings.eraAt(time));
    const place = { call, era, ...where };
    const acts = followUp(turns, index, handlings, known);
    if (handling) findings.handled.push(callId);
    if (release !== null) {
      for (const act of acts) {
        // In a line of several programs, the rule's need not be the main one.
        const toolId = handlings.tools.get(act.ruleId ?? "") ?? where.toolId;
        findings.hits.push({ ...act, ...where, toolId, callId, decisionId: null, release, time });
      }
    }
    const used = new Set([diagnosis.main, ...diagnosis.invocations].map((invocation) => toolUse(invocation)));
    diagnosis.mistakes.forEach((mistake, ordinal) => {
      const tool = toolUse(mistake.invocation, mistake.fingerprint.tool);
      used.add(tool);
      findings.mistakes.push({
        ...place,
        toolId: tool.id,
        outline: "",
        ordinal,
        chain: mistake.chain.flatMap((key) => byKey.get(key)?.rowId ?? []),
        fixCallId: byKey.get(mistake.fix?.call ?? "")?.rowId ?? null,
        answered: acts.some(({ effect }) => effect === "hinted" || effect === "rejected"),
        causedBy: ruleAtFault(turn, mistake),
        detail: {
          ...storedMistake(mistake, call, tool.name),
          // What a refused call printed is the runtime's message.
          printed: !mistake.silent && handling?.outcome !== "reject" && isPrinted(mistake.error, call.output),
        },
      });
    });
    if (diagnosis.failure) {
      const { tool, signature } = diagnosis.failure;
      findings.failures.push({ signature, ...place, toolId: toolUse(diagnosis.main, tool).id });
    }
    if (call.status === "failed" || diagnosis.failure || diagnosis.mistakes.length > 0) {
      for (const use of used) use.troubled = true;
    }
    if (call.fields) toolUse(diagnosis.main).large = true;
    const asWritten = !handling || handling.outcome === "pass";
    for (const invocation of asWritten ? workingInvocations(call, diagnosis) : []) {
      const toolId = toolUse(invocation).id;
      const text = toolId + workingOutline(invocation, lineOf(call));
      const first: WorkingCalls["first"] = {
        key: call.key,
        entry: [callId, diagnosis.invocations.indexOf(invocation), 1],
      };
      const alike = working.get(text) ?? { sessionId: id, toolId, outline: digest(text), first, calls: [] };
      if (alike.calls.push(first.entry) === 1) findings.working.push(alike);
      if (first.key < alike.first.key) alike.first = first;
      working.set(text, alike);
    }
    for (const use of used) findings.usage.push(usageOf(turn, place, use.id));
  }
  findings.usage = sumUsage(findings.usage);
  outlineMistakes(findings.mistakes, known);
  return findings;
}
