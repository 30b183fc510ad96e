"use client";

import { Command } from "cmdk";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { Dialog } from "../ui/dialog.tsx";
import type { Review } from "./changes.ts";
import { assigneeOffers, type Offer, reasonOffers, snoozeOffers } from "./choices.ts";

interface PromptProps<Answer> {
  title: string;
  placeholder: string;
  /** Shown when nothing is on offer. */
  none?: string;
  offers(text: string): Offer<Answer>[];
  onAnswer(answer: Answer): void;
  onClose(): void;
}

/** One question, answered by typing or by the arrow keys, then Enter. */
function Prompt<Answer>({
  title,
  placeholder,
  none,
  offers,
  onAnswer,
  onClose,
}: PromptProps<Answer>): ReactNode {
  const [text, setText] = useState("");
  const [picked, setPicked] = useState("");
  const found = offers(text.trim());
  const current = found.find(({ label }) => label === picked) ?? found[0];
  const choose = ({ answer }: Offer<Answer>): void => {
    onClose();
    onAnswer(answer);
  };
  // cmdk marks its first item a moment late, and would drop an Enter that is typed ahead.
  const chooseOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (current) choose(current);
  };
  return (
    <Dialog title={title} open onOpenChange={onClose}>
      <Command
        label={title}
        shouldFilter={false}
        loop
        value={current?.label}
        onValueChange={setPicked}
        onKeyDown={chooseOnEnter}
      >
        <Command.Input
          value={text}
          onValueChange={(typed) => {
            setText(typed);
            setPicked("");
          }}
          placeholder={placeholder}
          maxLength={200}
          className="h-9 w-full rounded-md border border-line-strong bg-panel px-2.5 -outline-offset-1 placeholder:text-muted"
        />
        <Command.List className="mt-2 max-h-72 overflow-y-auto">
          {found.map((offer) => (
            <Command.Item
              key={offer.label}
              value={offer.label}
              className="menu-item"
              onSelect={() => choose(offer)}
            >
              <span className="flex-1 truncate">{offer.label}</span>
              <span className="text-muted text-xs">{offer.note}</span>
            </Command.Item>
          ))}
        </Command.List>
        {found.length === 0 && <p className="px-2 text-muted">{none}</p>}
      </Command>
    </Dialog>
  );
}

export type Question = "snooze" | "assign" | "dismiss";

interface QuestionProps {
  question: Question;
  /** What it is asked about: `3 patterns`. */
  subject: string;
  people: string[];
  review(next: Review): void;
  assign(name: string | null): void;

  onClose(): void;
}

export function QuestionPrompt({ question, subject, people, onClose, ...on }: QuestionProps): ReactNode {
  switch (question) {
    case "snooze":
      return (
        <Prompt
          title={`Snooze ${subject}`}
          placeholder="3 days, 20 times, or a date as YYYY-MM-DD"
          none="Try 3 days, 20 times, or a future date such as 2031-05-01."
          offers={(text) => snoozeOffers(text, Date.now())}
          onAnswer={(snooze) => on.review({ review: "snoozed", ...snooze })}
          onClose={onClose}
        />
      );
    case "assign":
      return (
        <Prompt
          title={`Assign ${subject}`}
          placeholder="A name"
          none="Nobody who may triage has that name."
          offers={(text) => assigneeOffers(text, people)}
          onAnswer={on.assign}
          onClose={onClose}
        />
      );
    case "dismiss":
      return (
        <Prompt
          title={`Dismiss ${subject}`}
          placeholder="Why?"
          offers={reasonOffers}
          onAnswer={(reason) => on.review({ review: "dismissed", reason })}
          onClose={onClose}
        />
      );
  }
}
