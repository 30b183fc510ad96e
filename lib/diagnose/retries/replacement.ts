import type { Invocation } from "../../calls/invocation.ts";
import { asText, parseJson } from "../../calls/json.ts";
import { leafOf } from "../../dotted-name.ts";
import { isAlike } from "../../lexicon/alike.ts";
import { getAt } from "../../runtime/serialize/input.ts";
import type { Finding } from "../finding.ts";
import { entriesOf } from "../json/paths.ts";
import { queryAtFault, renamedIn } from "../queries.ts";
import { isWithin, type Part, partsOf } from "./parts.ts";

const only = <T>(items: T[]): T | undefined => (items.length === 1 ? items[0] : undefined);

function changes(finding: Finding, fix: Invocation): { removed: Part[]; added: Part[] } {
  const [before, after] = [partsOf(finding.invocation).parts, partsOf(fix).parts];
  const absent =
    (others: Part[]) =>
    (part: Part): boolean =>
      !others.some((other) => other.name === part.name && (part.name !== null || other.value === part.value));
  return { removed: before.filter(absent(after)), added: after.filter(absent(before)) };
}

/** `-E`, where `-oP` became `-oE`. */
function newLetter(before: string[], token: string, after: string[]): string | undefined {
  const letters = (argv: string[]): string[] =>
    argv.filter((word) => /^-[a-z]+$/i.test(word)).flatMap((word) => [...word.slice(1)]);
  const added = only(letters(after).filter((letter) => !letters(before).includes(letter)));
  return token.length === 2 && added ? `-${added}` : undefined;
}

/** Inside a flag's JSON value: the path that now holds what the wrong one held. */
function newInnerKey({ invocation, param, token }: Finding, fix: Invocation): string | undefined {
  const [before = null, after = null] = [invocation, fix].map((each) =>
    parseJson(partsOf(each).parts.find(({ name }) => name === param)?.value ?? ""),
  );
  const held = getAt(before, token?.split(".") ?? []);
  return only(entriesOf(after).filter(({ value }) => value === held))?.keys.join(".");
}

function newName(finding: Finding, fix: Invocation): string | undefined {
  const token = finding.token ?? "";
  if (finding.param !== undefined) return newInnerKey(finding, fix);
  if ("argv" in finding.invocation && !partsOf(finding.invocation).parts.some(({ name }) => name === token)) {
    return newLetter(finding.invocation.argv, token, "argv" in fix ? fix.argv : []);
  }
  const { removed, added } = changes(finding, fix);
  const depth = token.split(".").length;
  const nameOf = (part: Part | undefined): string | undefined =>
    part?.name
      ?.split(".")
      .slice(0, "argv" in fix ? undefined : depth)
      .join(".");
  if (added.some((part) => isWithin(part, finding.wanted))) return finding.wanted;
  const wrong = removed.find((part) => isWithin(part, token));
  const named = added.filter(({ name }) => name !== null);
  const alike = named.filter((part) => isAlike(leafOf(token ?? ""), leafOf(nameOf(part) ?? "")));
  // `--json` became `--output json`.
  const spelled = only(named.filter(({ value }) => wrong?.value === null && `--${value}` === token));
  if (spelled) return `${spelled.name} ${spelled.value}`;
  const sameValue = named.filter(
    ({ value }) => value !== null && value.toLowerCase() === wrong?.value?.toLowerCase(),
  );
  const swapped =
    ![wrong, named[0]].some((part) => /^(true|false)$/.test(part?.value ?? "")) &&
    removed.length === 1 &&
    added.length === 1 &&
    (wrong?.value === null) === (named[0]?.value === null);
  const numeric = named.filter(({ value }) => /^\d+$/.test(value ?? "") && /^\d+$/.test(wrong?.value ?? ""));
  return nameOf(
    only(sameValue) ?? only(alike) ?? (swapped ? named[0] : removed.length === 1 ? only(numeric) : undefined),
  );
}

function newValue(finding: Finding, fix: Invocation): string | undefined {
  const { param, token, value } = finding;
  if (!("argv" in fix)) {
    const now = param === undefined ? undefined : getAt(fix.input, param.split("."));
    return now === undefined ? undefined : asText(now);
  }
  const [before, after] = [finding.invocation, fix].map((each) =>
    partsOf(each)
      .parts.filter(({ name }) =>
        param?.startsWith("-") ? name === param || name === finding.longName : name === null,
      )
      .map((part) => part.value ?? ""),
  );
  const wrong = typeof value === "string" ? value : token;
  // One item of a comma list may be all that was wrong.
  const items = (values: string[] = []): string[] =>
    before?.includes(wrong ?? "") ? values : values.flatMap((each) => each.split(","));
  const [was, now] = [items(before), items(after)];
  // A value that only moved was in the wrong place, and nothing stands for it.
  if (now.includes(wrong ?? "")) return undefined;
  const added = now.filter((item) => !was.includes(item));
  // Where several items were mended at once, each kept its place.
  const inPlace = was.length === now.length ? now[was.indexOf(wrong ?? "")] : undefined;
  return only(added) ?? added.find((item) => item === inPlace);
}

function newCommand({ invocation, token, command = "" }: Finding, fix: Invocation): string | undefined {
  if (!("argv" in fix) || !("argv" in invocation)) return "name" in fix ? fix.name : undefined;
  if (token === invocation.argv[0]) return fix.argv[0];
  if (fix.tool !== invocation.tool) return undefined;
  const at = invocation.argv.indexOf(token ?? "", 1);
  const sameParent = invocation.argv.slice(1, at).every((word, index) => fix.argv[index + 1] === word);
  const word = fix.argv[at] ?? "";
  if (
    sameParent &&
    /^[a-z][\w:-]*$/i.test(word) &&
    !invocation.argv.includes(word) &&
    (command !== "" || partsOf(fix).path.length < 2 || invocation.argv[at + 1] === fix.argv[at + 1])
  )
    return word;
  return partsOf(fix).path.join(" ") || undefined;
}

/** What the fix wrote in place of the wrong token, where one thing answers to it. */
export function replacementIn(finding: Finding, fix: Invocation): string | null {
  const { kind, invocation } = finding;
  if (kind === "unknown_command" || kind === "unknown_tool") {
    const written = newCommand(finding, fix);
    return written === undefined || written === finding.token ? null : written;
  }
  const query = queryAtFault(finding);
  if (query !== undefined) return renamedIn(query, finding.token ?? "", fix) ?? null;
  if (invocation.tool !== fix.tool || partsOf(invocation).path.join() !== partsOf(fix).path.join())
    return null;
  if (kind === "unknown_flag" || kind === "unknown_param") return newName(finding, fix) ?? null;
  return kind === "invalid_value" || kind === "wrong_type" ? (newValue(finding, fix) ?? null) : null;
}

/** The fix settles which key was a stray: one whose value moved to the missing key, and none that it kept. */
export function settledByFix(finding: Finding, fix: Invocation): Finding {
  const { kind, token, wanted, invocation } = finding;
  if ("argv" in fix || "argv" in invocation || fix.name !== invocation.name) return finding;
  const { removed, added } = changes(finding, fix);
  if (kind === "unknown_param" && wanted && token && getAt(fix.input, token.split(".")) !== undefined) {
    return { ...finding, kind: "missing_required", token: wanted, wanted: undefined };
  }
  if (kind === "unknown_param" && token === null) return { ...finding, token: only(removed)?.name ?? null };
  if (kind !== "missing_required") return finding;
  const supplied = added.find(({ name }) => name === token || name?.endsWith(`.${token}`));
  const stray = only(removed.filter(({ value }) => value === supplied?.value))?.name;
  return stray && supplied?.name
    ? { ...finding, kind: "unknown_param", token: stray, wanted: supplied.name }
    : finding;
}
