import type { ReactNode } from "react";
import { WordDiff } from "@/components/review/word-diff.tsx";
import { Button } from "@/components/ui/button.tsx";
import { Notice } from "@/components/ui/notice.tsx";
import type { RuleView } from "@/lib/queries/rule-views.ts";
import type { RuleBody } from "@/lib/runtime/rule.ts";
import { describeState, pendingOf, type RuleState } from "@/lib/services/rules/state.ts";
import { ruleYaml } from "../rule-yaml.ts";

interface ConflictProps {
  theirs: RuleView;
  seen: RuleState;
  mine: RuleBody | null;
  onSaveMine(): void;
  onTakeTheirs(): void;
}

export function Conflict({ theirs: rule, seen, mine, onSaveMine, onTakeTheirs }: ConflictProps): ReactNode {
  const theirs = pendingOf(rule) ?? rule;
  return (
    <div role="alert" aria-label="Edit conflict">
      <Notice tone="warn">
        <p>
          <span className="font-semibold">
            {theirs.revision > (pendingOf(seen) ?? seen).revision
              ? `${theirs.author} saved revision ${theirs.revision} while you were editing.`
              : `While you were editing, the rule became ${describeState(rule)}.`}
          </span>{" "}
          What you typed is still in the form, and their revision stays in the history whichever you choose.
        </p>
        <div className="mt-2 mb-1 flex flex-col gap-2 text-ink">
          <WordDiff
            wrong={ruleYaml(theirs.body)}
            right={mine && ruleYaml(mine)}
            labels={["Theirs", "Yours"]}
          />
          <div className="flex flex-wrap gap-2">
            <Button size="sm" variant="primary" onClick={onSaveMine}>
              Save mine as a new revision
            </Button>
            <Button size="sm" onClick={onTakeTheirs}>
              Edit theirs instead
            </Button>
          </div>
        </div>
      </Notice>
    </div>
  );
}
