import type { Invocation } from "../../calls/invocation.ts";
import { isAlike } from "../../lexicon/alike.ts";
import { isIncidental } from "../../lexicon/roles.ts";
import { isNumeric } from "../../lexicon/spelling.ts";
import { onlyLooks, sureNounsIn, verbOf, verbsConflict } from "../../lexicon/verbs.ts";
import { stemsIn } from "../../lexicon/words.ts";
import type { Finding } from "../finding.ts";
import { isWithin, type Part, partsOf } from "./parts.ts";

export const piecesOf = (text: string): string[] =>
  text
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean);

/** A lone letter before a word may be a switch, as in `grep -n PATTERN`. */
const isAside = ({ name, value }: Part): boolean =>
  isIncidental(name ?? "") || (/^-\w$/.test(name ?? "") && /^\d{1,3}$/.test(value ?? ""));

/** An id, path, URL or phrase says what a call is about, as a bare word or a small number does not. */
function isSubject({ name, value }: Part): boolean {
  if (value === null || isAside({ name, value })) return false;
  return /\d{2}|[/ ]|\w\.\w|\w-\d/.test(value) || (/^\d+$/.test(value) && /id$|number$/i.test(name ?? "id"));
}

/** The share of a value that another call still holds, perhaps inside a longer one. */
function share(value: string, others: readonly Part[]): number {
  if (others.some((other) => other.value === value)) return 1;
  const pieces = piecesOf(value);
  if (pieces.length === 0) return 0;
  const best = (texts: string[]): number => {
    const held = new Set(texts.flatMap(piecesOf));
    // Neighbouring ids differ in their digits alone.
    if (pieces.length < 10 && pieces.some((piece) => /^\d{2,}$/.test(piece) && !held.has(piece))) return 0;
    return pieces.filter((piece) => held.has(piece)).length / pieces.length;
  };
  const held = best(others.map((other) => other.value ?? ""));
  // A filter or pattern that was cut down to a part of itself.
  const narrowed = others.some(
    ({ value: other }) =>
      other !== null && other.length >= 10 && !other.includes("/") && value.includes(other),
  );
  return held === 1 ? 0.9 : narrowed ? 0.8 : held * held * 0.8;
}

function atFault(part: Part, { kind, token, param }: Finding): boolean {
  if (kind === "unknown_flag" || kind === "unknown_param") return isWithin(part, token) && !isSubject(part);
  return isWithin(part, param) || (token !== null && (part.value === token || part.name === token));
}

/** From 0 to 1: how far the later call is the same command, or one that could stand in for an unknown one. */
function commandLikeness(finding: Finding, later: Invocation): number {
  const { invocation, kind, token } = finding;
  const [before, after] = [partsOf(invocation).path, partsOf(later).path];
  const sameTool = invocation.tool === later.tool;
  if (sameTool && before.join(" ") === after.join(" ")) return 1;
  const unknown = kind === "unknown_command" || kind === "unknown_tool";
  if (!sameTool) {
    if (!unknown || token === null) return 0;
    // A wrapper that was dropped, a program under another name, or a tool of another server.
    if (later.tool === token) return 1;
    if ("argv" in invocation)
      return "argv" in later && token === invocation.argv[0] ? (isAlike(token, later.tool) ? 0.9 : 0.3) : 0;
  }
  if (onlyLooks([...before, unknown ? token : ""].join(" "), after.join(" "))) return 0.1;
  const words =
    "argv" in later ? later.argv.slice(1, 4).filter((word) => /^[a-z][\w:-]*$/i.test(word)) : after;
  const nouns = sureNounsIn([...before, unknown ? (token ?? "") : ""].join(" "));
  const theirs = sureNounsIn(words.join(" "));
  const shared =
    nouns.filter((noun) => theirs.some((other) => isAlike(noun, other))).length / Math.max(1, nouns.length);
  if (!unknown) return shared > 0 ? 0.55 : 0.3;
  if (!("argv" in later) && verbsConflict(token ?? "", later.name)) return 0.2;
  const renamed = words.some((word) => isAlike(token ?? "", word));
  return renamed
    ? shared > 0 || nouns.length === 0
      ? 0.95
      : 0.6
    : shared === 1
      ? 0.8
      : shared > 0
        ? 0.55
        : 0.3;
}

/** Enough for the very next turn, and for no later one. */
const IF_NEXT = 0.51;
/** Enough for any turn that is searched. */
const IF_ANY = 0.75;

/** `8h` and `8`, or 25 and 2500: one amount in another unit, and no other id. */
function isRescaled(before: string | null, after: string | null): boolean {
  if (!/^[\d.]+[a-z]{0,3}$/i.test(before ?? "") || !isNumeric(after ?? "")) return false;
  return [1, 100, 1000].some((factor) => Number.parseFloat(before ?? "") * factor === Number(after));
}

/** A tool's own word for a command is like no other, but the retry gives it the same values, and no others. */
function carriedValues({ kind, token, invocation }: Finding, later: Invocation): number {
  if (
    kind !== "unknown_command" ||
    !("argv" in invocation) ||
    !("argv" in later) ||
    invocation.tool !== later.tool
  )
    return 0;
  // `list-labels` names its subject, so `list-issues` with the same values is a caller making do.
  if (stemsIn(token ?? "").length > 1) return 0;
  const values = (argv: string[]): string[] => argv.filter((word) => !word.startsWith("-"));
  const after = invocation.argv.slice(invocation.argv.indexOf(token ?? "") + 1);
  const given = values(after.slice(Number(verbOf(after[0] ?? "") !== undefined)));
  const taken = values(later.argv.slice(1));
  const [first = ""] = given;
  // Values may be reworded along the way, but not the first, which says what the call is about.
  const start = taken.indexOf(first);
  if (start < 1 || start > 2 || taken.length - start !== given.length) return 0;
  // An agent with several chores in hand may come back to this one much later.
  return given.length > 1 && given.every((value) => taken.includes(value)) ? IF_ANY : IF_NEXT;
}

/** From 0 to 1: how surely `later` is another attempt at what the mistaken invocation was for. */
export function likeness(finding: Finding, later: Invocation): number {
  const command = commandLikeness(finding, later);
  if (command === 0) return 0;
  const others = partsOf(later).parts;
  const all = partsOf(finding.invocation).parts;
  const parts = all.filter((part) => !atFault(part, finding));
  let [kept, total, subjects] = [0, 0, 0];
  for (const part of parts) {
    const subject = isSubject(part);
    const weight = subject ? 3 : part.value === null || isAside(part) ? 0.4 : 1;
    const named = others.some(({ name }) => name !== null && name === part.name);
    const recounted = (other: Part): boolean =>
      part.name !== null && isRescaled(part.value, other.value) && isAlike(other.name ?? "", part.name);
    const held = part.value === null ? Number(named) : others.some(recounted) ? 1 : share(part.value, others);
    // The same place now holds another id: this is the next task, not a retry.
    const rival = (other: Part): boolean =>
      isSubject(other) &&
      (other.name === part.name || isAlike(other.name ?? "", part.name ?? "")) &&
      !all.some(({ value }) => value === other.value);
    if (subject && held === 0 && /^\S*\d\S*$/.test(part.value ?? "") && others.some(rival)) return 0;
    kept += weight * Math.max(held, named ? 0.25 : 0);
    total += weight;
    if (subject && held >= 0.9) subjects++;
  }
  // The parameter at fault, given again, is likeness too.
  if (command === 1 && others.some((other) => isWithin(other, finding.param)))
    [kept, total] = [kept + 0.5, total + 0.5];
  const stock = command >= 0.8 ? 0.75 : 0;
  // With little to compare, the command decides.
  const content = (kept + stock * 0.5) / (total + 0.5);
  const score = command < 0.8 && subjects === 0 ? command * content : content * (0.45 + 0.55 * command);
  return command >= 0.3 ? Math.max(score, carriedValues(finding, later)) : score;
}
