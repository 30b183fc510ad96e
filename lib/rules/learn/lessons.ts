import type { Invocation } from "../../calls/invocation.ts";
import { canonicalJson } from "../../calls/json.ts";
import { isRedactedOrCut } from "../../calls/placeholders.ts";
import { queryAtFault } from "../../diagnose/queries.ts";
import { areAkin } from "../../lexicon/spelling.ts";
import { groupBy, perObject } from "../../memo.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { ruleBodySchema } from "../../runtime/schema.ts";
import type { MistakeEvidence, ToolEvidence } from "../evidence.ts";
import { argumentLessons } from "./argument-lessons.ts";
import { commandLessons } from "./command-lessons.ts";
import { CURES } from "./cures.ts";
import { type Edit, editBetween } from "./edit.ts";
import { escapingLessons } from "./escaping-lessons.ts";
import { factsOf } from "./facts.ts";
import { isAboutCommand } from "./fault.ts";

/** Mistakes that are the same call with the same fix, studied once. */
export interface Case {
  mistake: MistakeEvidence;
  all: MistakeEvidence[];
  /** No other mistake was found in its call. */
  alone: boolean;
  /** The call that worked in the end. */
  fix: Invocation | null;
  /** How the fix differs; null with none, or one that ran another tool. */
  edit: Edit | null;
  /** The narrowest rules that would have made that fix. */
  lessons: RuleBody[];
}

const MAX_FOLLOWED = 5;

/** A retry may clear one mistake and make another; what it teaches is the call that ended the run. */
function lastFix(mistake: MistakeEvidence, byCall: Map<string, MistakeEvidence[]>): Invocation | null {
  let { fix } = mistake;
  for (let hops = 0; fix && hops < MAX_FOLLOWED; hops++) {
    const text = canonicalJson(fix.invocation);
    const further = (byCall.get(fix.call) ?? []).filter(
      ({ invocation }) => canonicalJson(invocation) === text,
    );
    const next = further.find((other) => other.fix)?.fix;
    if (!next) break;
    fix = next;
  }
  return fix?.invocation ?? null;
}

function programAlias({ invocation, token }: MistakeEvidence, fix: Invocation, tool: string): RuleBody[] {
  if (!("argv" in invocation && "argv" in fix) || token !== invocation.argv[0]) return [];
  const same = canonicalJson(invocation.argv.slice(1)) === canonicalJson(fix.argv.slice(1));
  return (same || areAkin(tool, fix.tool)) && !fix.argv[0]?.includes("/")
    ? [{ type: "alias", tool, of: "tool", from: tool, to: fix.tool }]
    : [];
}

function lessonsOf({ mistake, fix, edit }: Omit<Case, "lessons">, evidence: ToolEvidence): RuleBody[] {
  const { tool } = evidence;
  if (mistake.kind === "escaping" || (mistake.kind === "other" && CURES.has(mistake.fingerprint.detail)))
    return escapingLessons(mistake, evidence);
  // Rules do not reach inside a query, and its text is no value to map.
  if (queryAtFault(mistake) !== undefined) return [];
  if (!edit) return fix && isAboutCommand(mistake) ? programAlias(mistake, fix, tool) : [];
  const study = { tool, mistake, edit, facts: factsOf(evidence), evidence };
  return edit.from === edit.to ? argumentLessons(study) : commandLessons(study);
}

export const isWellFormed = (rule: RuleBody): boolean =>
  !isRedactedOrCut(JSON.stringify(rule)) && ruleBodySchema.safeParse(rule).success;

/** In an order of their own, so that nothing made from them depends on the order of the evidence. */
export const casesOf = perObject((evidence: ToolEvidence): Case[] => {
  // Such a call is a rule's work, and to mend it would pile a second rule on a wrong one.
  const rewritten = new Set(evidence.mistakes.flatMap(({ call, causedBy }) => (causedBy ? call : [])));
  const ordered = evidence.mistakes
    .filter(({ call }) => !rewritten.has(call))
    .map((mistake) => ({ mistake, rank: `${mistake.call}\n${mistake.pattern}\n${mistake.token}` }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ mistake }) => mistake);
  const byCall = groupBy(ordered, ({ call }) => call);
  const alike = groupBy(ordered, (one) =>
    canonicalJson([one.pattern, one.invocation, one.line, lastFix(one, byCall)]),
  );
  return [...alike.values()].flatMap((all) => {
    const [mistake] = all;
    if (!mistake) return [];
    const fix = lastFix(mistake, byCall);
    const comparable = fix?.tool === evidence.tool && "argv" in fix === "argv" in mistake.invocation;
    const found = {
      mistake,
      all,
      alone: byCall.get(mistake.call)?.length === 1,
      fix,
      edit: fix && comparable ? editBetween(mistake, fix, evidence) : null,
    };
    return [{ ...found, lessons: lessonsOf(found, evidence).filter(isWellFormed) }];
  });
});
