"use client";

import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import { asEdited, type Move } from "@/lib/services/rules/state.ts";
import { decideRules, type SeenRule } from "../review/changes.ts";
import { useChange } from "../review/use-change.ts";
import { Button } from "../ui/button.tsx";

const DECISIONS = [
  { label: "Approve", done: "Approved", move: "approve", from: "proposed" },
  { label: "Decline", done: "Declined", move: "decline", from: "proposed" },
  { label: "Reopen", done: "Reopened", move: "reopen", from: "declined" },
  { label: "Retire", done: "Retired", move: "retire", from: "approved" },
  { label: "Approve again", done: "Approved", move: "approve", from: "retired" },
] as const;

interface DecideButtonsProps {
  rules: SeenRule[];
  only?: Move;
  onDone?: () => void;
}

/** A button for each decision that any of the rules, or of their edits, is open to. */
export function DecideButtons({ rules, only, onDone }: DecideButtonsProps): ReactNode {
  const { make, busy } = useChange();
  return DECISIONS.map(({ label, done, move, from }) => {
    const open = rules.filter((rule) => (move === "retire" ? rule : asEdited(rule)).status === from);
    if (open.length === 0 || (only && only !== move)) return null;
    const ofEdits = move !== "retire" && open.every(({ edit }) => edit);
    const dropped = move === "retire" && open.some(({ edit }) => edit?.status === "proposed");
    const decide = async (): Promise<void> => {
      const message = `${done} ${plural(open.length, ofEdits ? "edit" : "rule")}`;
      const aside = dropped ? ". What was edited but not approved stays under Revisions." : "";
      if (await make(decideRules(move, open), message + aside)) onDone?.();
    };
    return (
      <Button
        key={label}
        size="sm"
        variant={label === "Approve" ? "primary" : "secondary"}
        disabled={busy}
        onClick={decide}
      >
        {label} {rules.length > 1 ? open.length : ofEdits && "edit"}
      </Button>
    );
  });
}
