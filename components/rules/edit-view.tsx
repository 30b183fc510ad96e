import type { ReactNode } from "react";
import type { RuleView } from "@/lib/queries/rule-views.ts";
import { asEdited } from "@/lib/services/rules/state.ts";
import { WordDiff } from "../review/word-diff.tsx";
import { Judgement } from "./judgement.tsx";
import { ruleYaml } from "./rule-yaml.ts";

/** An approved rule's edit, against the revision in force. */
export function EditView({ rule }: { rule: RuleView }): ReactNode {
  const { edit } = rule;
  if (!edit) return null;
  const pending = edit.status === "proposed";
  return (
    <div className="flex flex-col gap-4">
      <p className="text-muted">
        Revision {edit.revision}, by {edit.author},{" "}
        {pending ? "awaits approval. Until then releases hold" : "was declined or rolled back. Releases hold"}{" "}
        revision {rule.revision}.
      </p>
      <WordDiff wrong={ruleYaml(rule.body)} right={ruleYaml(edit.body)} labels={["In force", "Edit"]} />
      {pending && <Judgement {...asEdited(rule)} />}
    </div>
  );
}
