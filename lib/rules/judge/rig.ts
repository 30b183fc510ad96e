import { type Invocation, type JsonInvocation, requestOf, shellInvocations } from "../../calls/invocation.ts";
import { canonicalJson } from "../../calls/json.ts";
import { programName } from "../../calls/quote.ts";
import { isRequest } from "../../diagnose/requests.ts";
import { digest } from "../../digest.ts";
import { perObject } from "../../memo.ts";
import { BUNDLE_FORMAT, type Bundle } from "../../runtime/bundle.ts";
import { decide } from "../../runtime/decide.ts";
import type { ArgvCall, JsonCall, Outcome, Verdict } from "../../runtime/decision.ts";
import { needsLine } from "../../runtime/enforcement.ts";
import { invocationHints } from "../../runtime/execute.ts";
import type { Rule } from "../../runtime/rule.ts";
import { isCued } from "../../runtime/sources.ts";
import { acceptedBy } from "../accepted.ts";
import type { ToolEvidence } from "../evidence.ts";
import { showInvocation } from "../learn/reading.ts";
import { digestOf, recent } from "../recent.ts";

/** What the runtime did with one stored call. */
export interface Rehearsal {
  outcome: Outcome;
  /** The ids of the rules that acted. */
  fired: string[];
  after: Invocation;
  /** The rewritten call, or the message. */
  shown: string;
}

/** Rules made ready for the runtime. Only a hook sees a shell line, and some rules act on nothing else. */
export interface Rig {
  rules: Rule[];
  words: Bundle;
  line: Bundle | null;
  /** The same for rigs that decide alike. */
  key: string;
}

const unconditional = perObject(({ when: _when, observe: _observe, ...rule }: Rule): Rule => rule);

/** A backtest asks what a rule does where it applies, so `when` counts as met and `observe` as off. */
export function rigFor(rules: Rule[], evidence: ToolEvidence): Rig {
  const { tool, contract, mistakes, working } = evidence;
  const live = rules.filter((rule) => rule.tool === tool).map(unconditional);
  const accepted = live.some(({ type }) => type === "forgive") ? acceptedBy(evidence) : undefined;
  const bundle = (some: Rule[]): Bundle => ({
    format: BUNDLE_FORMAT,
    catalog: "backtest",
    release: 0,
    tools: [{ name: tool, accepted, ...(contract && { contract }) }],
    rules: some,
  });
  // JSON input has no line, and a backtick in it is plain text.
  const isProgram = contract
    ? contract.form === "argv"
    : [...mistakes, ...working.slice(0, 1)].some(({ invocation }) => "argv" in invocation);
  const onLine = isProgram ? live.filter(needsLine) : [];
  return {
    rules: live,
    words: bundle(live.filter((rule) => !onLine.includes(rule))),
    line: onLine.length > 0 ? bundle(onLine) : null,
    key: digest(
      [tool, isProgram, ...[contract, accepted, ...live].map((part) => part && digestOf(part))].join(),
    ),
  };
}

function runtimeCall(invocation: Invocation): ArgvCall | JsonCall {
  if (!("argv" in invocation))
    return { tool: `${invocation.tool}/${invocation.name}`, input: invocation.input };
  return { argv: [invocation.tool, ...invocation.argv.slice(1)], expanding: invocation.expanding };
}

const firedIn = ({ steps }: Verdict): string[] => steps.flatMap(({ rule }) => (rule ? [rule] : []));

function tryWords(rig: Rig, invocation: Invocation): Rehearsal {
  const decision = decide(rig.words, runtimeCall(invocation));
  const { outcome, message } = decision;
  let after = invocation;
  if (outcome === "rewrite" && "argv" in decision) {
    after = {
      tool: programName(decision.argv[0] ?? ""),
      argv: decision.argv,
      expanding: decision.expanding ?? [],
    };
  } else if (outcome === "rewrite" && "input" in decision) {
    after = {
      tool: invocation.tool,
      name: decision.tool.slice(invocation.tool.length + 1),
      input: decision.input,
    };
  }
  return {
    outcome,
    fired: outcome === "pass" ? [] : firedIn(decision),
    after,
    shown: message ?? (outcome === "pass" ? "" : showInvocation(after)),
  };
}

/** A request's rules act only where the runtime can read its line, and write the correction into it. */
function tryRequest(rig: Rig, request: JsonInvocation, line: string): Rehearsal {
  const rehearsal = tryWords(rig, request);
  if (rehearsal.outcome === "pass") return rehearsal;
  const requestsIn = (text: string): JsonInvocation[] =>
    shellInvocations(text)
      .flatMap((each) => requestOf(each) ?? [])
      .filter(({ name }) => name === request.name);
  // Its host may be another name of the tool.
  const names = requestsIn(line).map(({ tool }) => ({ name: tool }));
  const decision = decide(
    { ...rig.words, tools: rig.words.tools.map((tool) => ({ ...tool, names })) },
    { line },
  );
  const stays = requestsIn(decision.line).some(
    ({ input }) => canonicalJson(input) === canonicalJson(request.input),
  );
  const acts = decision.outcome === rehearsal.outcome && (decision.outcome === "reject" || !stays);
  return acts ? rehearsal : { outcome: "pass", fired: [], after: request, shown: "" };
}

function rehearse(rig: Rig, invocation: Invocation, line: string | null, error?: string): Rehearsal {
  const rehearsal =
    isRequest(invocation) && line !== null ? tryRequest(rig, invocation, line) : tryWords(rig, invocation);
  const onLine = rig.line && line !== null ? decide(rig.line, { line }) : null;
  if (onLine && onLine.outcome !== "pass" && rehearsal.outcome !== "reject") {
    const shown = onLine.message ?? (rehearsal.shown || onLine.line);
    return { ...rehearsal, outcome: onLine.outcome, fired: [...rehearsal.fired, ...firedIn(onLine)], shown };
  }
  if (error === undefined || rehearsal.outcome !== "pass") return rehearsal;
  // A `forgive` rule's answer fits every fault alike, which settles no mistake.
  const cued = rig.rules.flatMap((rule) => (rule.type === "hint" && isCued(rule, error) ? rule.id : []));
  if (cued.length === 0) return rehearsal;
  const hints = invocationHints(rig.words, runtimeCall(invocation), error).filter(({ rule }) =>
    cued.includes(rule),
  );
  return {
    ...rehearsal,
    fired: hints.map(({ rule }) => rule),
    shown: hints.map(({ advice }) => advice).join(" "),
  };
}

/** With no `after` where that is the call itself. */
const rehearsed = recent<Omit<Rehearsal, "after"> & { after: Invocation | null }>(20_000);

/** Puts a stored call through the real runtime, once for each rig. `error` is what it printed, if it failed. */
export function tryCall(rig: Rig, invocation: Invocation, line: string | null, error?: string): Rehearsal {
  const rest = line === null && error === undefined ? "" : digest(JSON.stringify([line, error]));
  const { outcome, fired, after, shown } = rehearsed(rig.key + digestOf(invocation) + rest, () => {
    const made = rehearse(rig, invocation, line, error);
    return { ...made, after: made.after === invocation ? null : made.after };
  });
  return { outcome, fired, after: after ?? invocation, shown };
}
