import type { ReactNode } from "react";
import { summarizeRule } from "@/lib/rules/describe.ts";
import type { Rule, RuleBody } from "@/lib/runtime/rule.ts";
import type { ReleaseDiff } from "@/lib/services/releases/diff.ts";
import { WordDiff } from "../review/word-diff.tsx";
import { ruleYaml } from "../rules/rule-yaml.ts";
import { TYPE_WORDS } from "../rules/words.ts";
import { Badge } from "../ui/badge.tsx";
import { plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";

const bodyOf = ({ id, revision, ...body }: Rule): RuleBody => body;

/** `2 added, 1 removed`. */
export function countWords(counts: Record<keyof ReleaseDiff, number>): string {
  const kinds = (["added", "changed", "removed"] as const).filter((kind) => counts[kind] > 0);
  return kinds.map((kind) => `${counts[kind]} ${kind}`).join(", ") || "no rule changed";
}

export const describeDiff = ({ added, changed, removed }: ReleaseDiff): string =>
  countWords({ added: added.length, changed: changed.length, removed: removed.length });

function Line({ rule, badge, children }: { rule: Rule; badge?: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <li>
      <Link
        href={`/rules/${rule.id}`}
        className="flex h-9 items-center gap-3 px-4 -outline-offset-2 hover:bg-canvas"
      >
        {badge && <span className="flex w-16 shrink-0">{badge}</span>}
        <span className="min-w-0 flex-1 truncate font-mono text-xs">{plainText(summarizeRule(rule))}</span>
        <span className="text-muted text-xs max-sm:hidden">{TYPE_WORDS[rule.type].label}</span>
      </Link>
      {children && <div className="px-4 pb-3">{children}</div>}
    </li>
  );
}

const byText = (rules: Rule[]): Rule[] =>
  rules.toSorted((a, b) => summarizeRule(a).localeCompare(summarizeRule(b), "en"));

/** For a flush Panel. `kept` are the rules that did not change. */
export function RuleDiff({ added, changed, removed, kept = [] }: ReleaseDiff & { kept?: Rule[] }): ReactNode {
  return (
    <ul className="divide-y">
      {byText(removed).map((rule) => (
        <Line key={rule.id} rule={rule} badge={<Badge tone="bad">Removed</Badge>} />
      ))}
      {changed.map(({ before, after }) => (
        <Line key={after.id} rule={after} badge={<Badge tone="warn">Changed</Badge>}>
          <WordDiff
            wrong={ruleYaml(bodyOf(before))}
            right={ruleYaml(bodyOf(after))}
            labels={["Before", "After"]}
          />
        </Line>
      ))}
      {byText(added).map((rule) => (
        <Line key={rule.id} rule={rule} badge={<Badge tone="good">Added</Badge>} />
      ))}
      {byText(kept).map((rule) => (
        <Line key={rule.id} rule={rule} badge={<Badge>Kept</Badge>} />
      ))}
    </ul>
  );
}
