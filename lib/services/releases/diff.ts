import type { Rule } from "../../runtime/rule.ts";

export interface ReleaseDiff {
  added: Rule[];
  changed: { before: Rule; after: Rule }[];
  removed: Rule[];
}

export function diffRules(before: Rule[], after: Rule[]): ReleaseDiff {
  const earlier = new Map(before.map((rule) => [rule.id, rule]));
  const later = new Set(after.map((rule) => rule.id));
  return {
    added: after.filter((rule) => !earlier.has(rule.id)),
    changed: after.flatMap((rule) => {
      const was = earlier.get(rule.id);
      return was && was.revision !== rule.revision ? [{ before: was, after: rule }] : [];
    }),
    removed: before.filter((rule) => !later.has(rule.id)),
  };
}

export const diffSize = ({ added, changed, removed }: ReleaseDiff): number =>
  added.length + changed.length + removed.length;
