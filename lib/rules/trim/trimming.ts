import { estimateTokens } from "../../diagnose/tokens.ts";
import { namesContent, namesIdentity } from "../../lexicon/roles.ts";
import { isWithin } from "../../runtime/commands.ts";
import type { TrimRule } from "../../runtime/rule.ts";
import { trimValue } from "../../runtime/trim.ts";
import type { ToolEvidence, Trimming } from "../evidence.ts";
import type { Results } from "./results.ts";

/** The rule's path is the field's, or leads to it. */
function covers(path: string, field: string): boolean {
  const keys = field.split(".");
  return path.split(".").every((key, at) => at < keys.length && (key === "*" || key === keys[at]));
}

/** What the rule would have done to the stored results; null where none is within its scope. */
export function trimmingOf({ command, paths }: TrimRule, { results = [] }: ToolEvidence): Trimming | null {
  const within = results.filter((each) => isWithin(each.command, command));
  if (within.length === 0) return null;
  const dropped = within.flatMap(({ fields }) =>
    fields.filter((field) => paths.some((path) => covers(path, field.path))),
  );
  const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
  const shown = within.find(({ sample }) => trimValue(sample, paths).dropped.length > 0)?.sample ?? null;
  return {
    results: sum(within.map(({ count }) => count)),
    tokens: estimateTokens(sum(within.map(({ size }) => size))),
    saved: estimateTokens(sum(dropped.map(({ size }) => size))),
    used: [...new Set(dropped.flatMap(({ path, used }) => (used > 0 ? path : [])))],
    example:
      shown === null
        ? null
        : {
            before: JSON.stringify(shown, null, 2),
            after: JSON.stringify(trimValue(shown, paths).value, null, 2),
          },
  };
}

const MIN_RESULTS = 2;
/** Characters for each value, its key included. Shorter ones are ids, states and counts. */
const LARGE_VALUE = 50;
const LEAST_SHARE = 0.01;
const WORTHWHILE_SHARE = 0.1;

function needless({ fields, size }: Results): Results["fields"] {
  return fields.filter(({ path, size: own, values, used }) => {
    const keys = path.split(".");
    const name = keys.at(-1) ?? "";
    const isTitled = fields.some((other) => other.path === keys.with(-1, "title").join("."));
    // The model reads these and passes none on. In a list of titled items it chooses one, and fetches its text.
    const isAnswer = namesIdentity(name) || (namesContent(name) && !(keys.includes("*") && isTitled));
    return used === 0 && !isAnswer && own >= LARGE_VALUE * values && own >= LEAST_SHARE * size;
  });
}

/** For each operation, the large fields whose values no later call used, and no approved rule drops. */
export function trimRules({ tool, results = [] }: ToolEvidence, approved: TrimRule[]): TrimRule[] {
  return results.flatMap((own): TrimRule[] => {
    const gone = approved
      .filter(({ command }) => isWithin(own.command, command))
      .flatMap(({ paths }) => paths);
    const fields = needless(own).filter((field) => !gone.some((path) => covers(path, field.path)));
    const saved = fields.reduce((sum, { size }) => sum + size, 0);
    return own.count >= MIN_RESULTS && saved >= WORTHWHILE_SHARE * own.size
      ? [{ type: "trim", tool, command: own.command, paths: fields.map(({ path }) => path).sort() }]
      : [];
  });
}
