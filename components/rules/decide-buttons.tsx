"use client";

import type { ReactNode } from "react";
import { api } from "@/lib/api/client.ts";
import type { RuleView } from "@/lib/queries/rule-views.ts";
import { type Change, decideRules } from "../review/changes.ts";
import { Button } from "../ui/button.tsx";
import { plural } from "../ui/format.ts";
import { useAction } from "../ui/use-action.ts";

type Decidable = Pick<RuleView, "id" | "status" | "revision">;

function reopen(rules: Decidable[]): Change {
  const ids = rules.map(({ id }) => id);
  return { apply: () => api("POST /rules/reopen", { ids }), revert: decideRules("decline", rules).apply };
}

const DECISIONS = [
  {
    label: "Approve",
    done: "Approved",
    from: "proposed",
    change: (rules: Decidable[]) => decideRules("approve", rules),
  },
  {
    label: "Decline",
    done: "Declined",
    from: "proposed",
    change: (rules: Decidable[]) => decideRules("decline", rules),
  },
  {
    label: "Retire",
    done: "Retired",
    from: "approved",
    change: (rules: Decidable[]) => decideRules("retire", rules),
  },
  { label: "Reopen", done: "Reopened", from: "declined", change: reopen },
  {
    label: "Approve again",
    done: "Approved",
    from: "retired",
    change: (rules: Decidable[]): Change => ({
      apply: decideRules("approve", rules).apply,
      revert: decideRules("retire", rules).apply,
    }),
  },
];

/** A button for each decision that any of the rules is open to. */
export function DecideButtons({ rules, onDone }: { rules: Decidable[]; onDone?: () => void }): ReactNode {
  const { run, busy } = useAction();
  return DECISIONS.map(({ label, done, from, change }) => {
    const open = rules.filter(({ status }) => status === from);
    if (open.length === 0) return null;
    const decide = async (): Promise<void> => {
      const { apply, revert } = change(open);
      if (await run(apply, { done: `${done} ${plural(open.length, "rule")}`, undo: revert })) onDone?.();
    };
    return (
      <Button
        key={label}
        size="sm"
        variant={label === "Approve" ? "primary" : "secondary"}
        disabled={busy}
        onClick={decide}
      >
        {label} {rules.length > 1 && open.length}
      </Button>
    );
  });
}
