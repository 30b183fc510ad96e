import type { Invocation } from "../../calls/invocation.ts";
import { canonicalJson, parseJson } from "../../calls/json.ts";
import { isNumeric } from "../../lexicon/spelling.ts";
import { perObject } from "../../memo.ts";
import type { Rule } from "../../runtime/rule.ts";
import { findViolations, type Violation } from "../../runtime/violations.ts";
import type { MistakeEvidence, ToolEvidence } from "../evidence.ts";
import { carriesOn, isReadOtherwise, isTranslation } from "../learn/differing-values.ts";
import { type Edit, editBetween } from "../learn/edit.ts";
import { factsOf } from "../learn/facts.ts";
import { isAboutCommand, locateFault, supplies } from "../learn/fault.ts";
import type { Case } from "../learn/lessons.ts";
import { isSameAmount } from "../learn/measures.ts";
import { type Change, isKept, namesAkin, sameValue, wraps } from "../learn/pairing.ts";
import { type Arg, isPositional, nameOf, textOf } from "../learn/reading.ts";
import { mostOperands, placeOf } from "../learn/working-calls.ts";
import { digestOf, recent } from "../recent.ts";
import type { Rehearsal } from "./rig.ts";

/** `weak`: the fix used the same name with another value, which a mapping or a coercion would explain. */
export type Agreement = "agrees" | "weak" | "contradicts" | "silent";

export interface Result {
  of: Case;
  rehearsal: Rehearsal;
  fate: "absorbed" | "answered" | "left";
  agreement: Agreement;
  /** The rules acted on the very thing that the error named, and not only on another part of the call. */
  direct: boolean;
}

function violations(invocation: Invocation, { contract }: ToolEvidence): Violation[] {
  return contract ? findViolations(invocation, contract) : [];
}

/** The rewritten call has more words than the command takes, or has ever been seen to take. */
function overflows(after: Invocation, edit: Edit, evidence: ToolEvidence): boolean {
  if (violations(after, evidence).some(({ kind }) => kind === "unexpected_argument")) return true;
  const most = mostOperands(edit.to, evidence);
  return edit.from !== edit.to && most > 0 && placeOf(after, evidence).operands > most;
}

/** The call has a parameter that the command lacks, which is reason enough to have turned to another. */
const wantsMore = (after: Invocation, evidence: ToolEvidence): boolean =>
  violations(after, evidence).some(({ kind }) => kind === "unknown_flag" || kind === "unknown_param");

function isGone(mistake: MistakeEvidence, after: Invocation, edit: Edit, evidence: ToolEvidence): boolean {
  const surplusVerb = mistake.kind === "unexpected_argument" && edit.from.startsWith(`${edit.to} `);
  if (isAboutCommand(mistake) || surplusVerb)
    return after.tool !== mistake.invocation.tool || edit.from !== edit.to;
  const { arg } = locateFault(mistake, evidence);
  if (arg)
    return edit.changes.some((change) => `${change.from?.at}.`.startsWith(`${arg.at}.`) && !isKept(change));
  if (mistake.kind !== "missing_required") return mistake.kind === "other";
  return edit.changes.some(
    (change) => change.to && !isKept(change) && (supplies(change.to, mistake) || isPositional(change.to)),
  );
}

/** What the rules wrote is itself wrong. A fault that the call had before is another mistake, counted apart. */
function isNewlyWrong(
  { invocation }: MistakeEvidence,
  after: Invocation,
  edit: Edit,
  evidence: ToolEvidence,
): boolean {
  const label = ({ kind, token, param }: Violation): string => `${kind} ${token} ${param}`;
  const before = new Set(violations(invocation, evidence).map(label));
  if (violations(after, evidence).some((found) => !before.has(label(found)))) return true;
  const facts = factsOf(evidence);
  const refused = (to: Arg): boolean =>
    typeof to.value === "string" &&
    !to.opaque &&
    !to.value.includes(",") &&
    facts.refusesValue(edit.to, to.param, to.value);
  return edit.changes.some(
    (change) => change.to && (edit.from !== edit.to || !isKept(change)) && refused(change.to),
  );
}

function equivalent(a: Arg, b: Arg): boolean {
  const meaning = ({ value }: Arg): string =>
    canonicalJson(typeof value === "string" ? (parseJson(value) ?? value) : (value ?? true));
  return (
    sameValue(a, b) || isSameAmount(a, b) || (meaning(a) === meaning(b) && typeof a.value === typeof b.value)
  );
}

/** Compares what the rules did to one argument with what the fix did to it. */
function compare({ from, to }: Change, fix: Edit, made: Edit): Agreement {
  const isMade = (arg: Arg): boolean => made.changes.some((change) => change.to?.param === arg.param);
  if (
    from &&
    to &&
    fix.changes.some((one) => !one.from && one.to && !isMade(one.to) && carriesOn(from, one.to))
  )
    return "contradicts";
  const written = fix.changes.flatMap((change) =>
    change.to && change.to.param === to?.param ? [change.to] : [],
  );
  if (to && written.some((other) => equivalent(to, other))) {
    const evident =
      !from || from.value === undefined || from.param === to.param || sameValue(from, to) || wraps(from, to);
    if (evident) return "agrees";
    const paired = fix.changes.some((change) => change.from?.at === from.at && change.to);
    // With both the name and the value changed, one of them has to show that it is the same argument.
    const related = isPositional(from) || isPositional(to) || namesAkin(from, to) || isTranslation(from, to);
    return !related ? "silent" : paired ? "agrees" : "weak";
  }
  if (!from) return written.length > 0 ? "contradicts" : "silent";
  const real = fix.changes.find((change) => change.from?.at === from.at);
  // A retry that kept the argument and worked is a working call, which is weighed apart.
  if (!real || (isKept(real) && to?.param === from.param)) return "silent";
  if (!to) return real.to ? "contradicts" : "agrees";
  // A caller who gave the argument up has not shown what it should have been.
  if (!real.to)
    return written.length > 0 && textOf(from.value) !== textOf(to.value) ? "contradicts" : "silent";
  if (real.to.param !== to.param) return "contradicts";
  if (from.param !== to.param && isReadOtherwise(to, written)) return "contradicts";
  if (typeof to.value === "object" && typeof real.to.value === "object") return "agrees";
  if (textOf(from.value) !== textOf(to.value)) return "contradicts";
  return namesAkin(from, to) ? "agrees" : isTranslation(from, real.to) ? "weak" : "silent";
}

function agreementOf(
  { edit: fix, fix: fixed }: Case,
  after: Invocation,
  edit: Edit,
  evidence: ToolEvidence,
): Agreement {
  if (after.tool !== evidence.tool)
    return !fixed ? "silent" : fixed.tool === after.tool ? "agrees" : "contradicts";
  if (!fix) return "silent";
  if (edit.from !== edit.to && edit.to !== fix.to)
    return overflows(after, edit, evidence) || wantsMore(after, evidence) ? "silent" : "contradicts";
  // The fix went to another command, where the same argument may rightly look different.
  if (edit.to !== fix.to) return "silent";
  const made = edit.changes.filter((change) => !isKept(change)).map((change) => compare(change, fix, edit));
  if (edit.from !== edit.to) {
    // A fix that dropped a positional argument did something else than the rule does.
    const dropped = fix.changes.some(({ from, to }) => from && !to && isPositional(from));
    // So did one that turned to another subject: `client rename Ana` is not `edit-project shop`.
    const turned = fix.changes.some(
      ({ from, to }) => from?.param === "#1" && to?.param === "#1" && !sameValue(from, to),
    );
    // Or that changed a number: `increase --qty 5` is not `set --qty 15`.
    const recounted = fix.changes.some(
      ({ from, to }) =>
        from &&
        from.param === to?.param &&
        isNumeric(textOf(from.value)) &&
        isNumeric(textOf(to.value)) &&
        !sameValue(from, to),
    );
    if (dropped || turned || recounted) made.push("silent");
  }
  return (["contradicts", "silent", "weak"] as const).find((worst) => made.includes(worst)) ?? "agrees";
}

/** The fix passed the same word, quoted. */
function quotedAlike({ mistake: { invocation, line }, fix }: Case): boolean {
  if (!fix || !("argv" in fix && "argv" in invocation)) return false;
  return fix.argv.some((word, at) => {
    const wasBare =
      invocation.expanding.includes(invocation.argv.indexOf(word)) ||
      (!invocation.argv.includes(word) && line?.includes(word));
    return /[?*[(]/.test(word) && !fix.expanding.includes(at) && wasBare;
  });
}

/** Of a call with several mistakes, a refusal answers those that its message or its rule names. */
function namesFault({ mistake, alone }: Case, { shown, fired }: Rehearsal, rules: Rule[]): boolean {
  const about = rules.flatMap((rule) =>
    rule.type === "reject" && fired.includes(rule.id)
      ? [rule.command, nameOf(rule), ...(rule.values ?? [])]
      : [],
  );
  const said = [shown, ...about].join(" ").toLowerCase();
  const { token, fingerprint } = mistake;
  const words = [mistake.kind === "wrong_type" ? fingerprint.detail : token, fingerprint.param].filter(
    Boolean,
  );
  return alone || words.every((word) => said.includes(`${word}`.toLowerCase()));
}

type Verdict = Omit<Result, "of" | "rehearsal">;

function judgeRewrite(of: Case, after: Invocation, evidence: ToolEvidence): Verdict {
  const { mistake } = of;
  const edit = editBetween(mistake, after, evidence);
  const direct = isGone(mistake, after, edit, evidence);
  const cured = direct && !isNewlyWrong(mistake, after, edit, evidence) && !overflows(after, edit, evidence);
  return { fate: cured ? "absorbed" : "left", agreement: agreementOf(of, after, edit, evidence), direct };
}

/** By the rewritten call, which many sets of rules have in common. */
const verdictsOn = perObject((_of: Case) => recent<Verdict>(1000));

/** What became of a mistake, and whether its real fix bears that out. */
export function judge(of: Case, rehearsal: Rehearsal, rules: Rule[], evidence: ToolEvidence): Result {
  const { mistake } = of;
  const { after, outcome, fired } = rehearsal;
  if (outcome !== "rewrite") {
    const direct = fired.length > 0 && (outcome === "pass" || namesFault(of, rehearsal, rules));
    return { of, rehearsal, fate: direct ? "answered" : "left", agreement: "silent", direct };
  }
  if (mistake.kind === "escaping") {
    const direct = after === mistake.invocation;
    const agreement = direct && quotedAlike(of) ? "agrees" : "silent";
    return { of, rehearsal, fate: direct ? "absorbed" : "left", agreement, direct };
  }
  const verdict = verdictsOn(of)(digestOf(after), () => judgeRewrite(of, after, evidence));
  return { of, rehearsal, ...verdict };
}
