"use client";

import { notFound, useRouter } from "next/navigation";
import { type FormEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { decideRules, newChangeId, undoChanges } from "@/components/review/changes.ts";
import { Button, ButtonLink } from "@/components/ui/button.tsx";
import { Failure, isStale } from "@/components/ui/failure.tsx";
import { Kbd } from "@/components/ui/kbd.tsx";
import { Notice } from "@/components/ui/notice.tsx";
import { refresh } from "@/components/ui/refresh.tsx";
import { toast } from "@/components/ui/toast.tsx";
import { useAction } from "@/components/ui/use-action.ts";
import { useHotkeys } from "@/components/ui/use-hotkeys.ts";
import { api } from "@/lib/api/client.ts";
import type { RuleView } from "@/lib/queries/rule-views.ts";
import type { RuleBody } from "@/lib/runtime/rule.ts";
import { pendingOf, type RuleState, sameState, stateOf } from "@/lib/services/rules/state.ts";
import { Conflict } from "./conflict.tsx";
import { EditingContext } from "./controls.tsx";
import { type RuleForm, readForm, toForm } from "./form.ts";
import { Preview } from "./preview.tsx";
import { RuleFields } from "./rule-fields.tsx";
import { slipsOf } from "./slips.ts";
import { useSuggestions } from "./use-suggestions.ts";

interface RuleEditorProps {
  initial: RuleForm;
  /** The rule as the server has it now; absent for a new one. */
  stored?: RuleView;
  /** The rule to edit does not exist, or no longer. */
  missing?: boolean;
  /** The pattern that a new rule is meant for. */
  pattern?: string;
  /** Where Cancel leads, and saving too if `returning`. */
  back: string;
  returning: boolean;
  mayApprove: boolean;
  /** Above the backtest: the mistake to answer. */
  children?: ReactNode;
}

export function RuleEditor({
  initial,
  stored,
  missing,
  pattern,
  back,
  returning,
  mayApprove,
  children,
}: RuleEditorProps): ReactNode {
  const router = useRouter();
  const { run } = useAction();
  const [form, setForm] = useState(initial);
  // The version that the form began from. A refresh moves `stored` on, and never this.
  const [base, setBase] = useState(stored && stateOf(stored));
  const [tried, setTried] = useState(false);
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<unknown>(null);
  const element = useRef<HTMLFormElement>(null);
  const known = useSuggestions(form);
  // A refresh brings another `initial`, which must neither move focus nor make fields look typed.
  const [began] = useState(initial);
  const read = readForm(form);
  const slips = slipsOf(form, read.rule, known.argv && known.certain, known.params);
  const errors = { ...read.errors, ...slips };
  const rule = Object.keys(slips).length === 0 ? read.rule : null;
  const overtaken = stored && base && !sameState(stored, base) && !busy;
  useEffect(
    () =>
      element.current
        ?.querySelector<HTMLInputElement>(began.tool ? "[type=radio]:checked" : "input")
        ?.focus(),
    [began.tool],
  );

  const store = (body: RuleBody, seen: RuleState | undefined, change: string) =>
    stored && seen
      ? api("PUT /rules/{id}", {
          id: stored.id,
          revision: (pendingOf(seen) ?? seen).revision,
          seen,
          rule: body,
          change,
        })
      : api("POST /rules", { rule: body, patterns: pattern ? [pattern] : [] });
  const save = async (approve: boolean, seen = base): Promise<void> => {
    setTried(true);
    if (!rule || busy) return;
    setBusy(true);
    setFailure(null);
    try {
      const edit = newChangeId();
      const saved = await store(rule, seen, edit);
      const approval = decideRules("approve", [{ id: saved.id, ...saved.state }]);
      const undo = () => undoChanges(stored ? [edit, approval.id] : [approval.id]);
      const next = returning ? back : `/rules/${saved.id}`;
      const undone = stored
        ? "Undone. What you typed stays under the rule's Revisions."
        : "Undone. The rule stays as a proposal.";
      const page = next.split("?")[0];
      const approved =
        approve && (await run(approval.apply, { done: "Saved and approved", undo, undone, page }));
      if (!approve)
        toast(pendingOf(saved.state) ? "Saved. The rule waits for approval." : "Nothing has changed.");
      // A rule that was saved but refused approval shows its problems on its own page.
      router.push(approved === approve ? next : `/rules/${saved.id}`);
      refresh();
    } catch (error) {
      setFailure(error);
      setBusy(false);
      window.scrollTo({ top: 0 });
      if (isStale(error)) refresh();
    }
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    save(false);
  };
  const takeTheirs = (theirs: RuleView): void => {
    const { body, revision } = pendingOf(theirs) ?? theirs;
    setForm(toForm(body));
    setBase(stateOf(theirs));
    setFailure(null);
    toast(`Now editing revision ${revision}`, { undo: () => setForm(form) });
  };
  useHotkeys("Rule editor", [
    {
      keys: "mod+Enter",
      label: mayApprove ? "Save and approve" : "Save",
      whileTyping: true,
      run: () => save(mayApprove),
    },
  ]);

  if (missing && !base) notFound();
  // A field that is merely still blank is no error until someone tries to save.
  const shown = tried
    ? errors
    : Object.fromEntries(
        Object.entries(errors).filter(
          ([name]) =>
            form[name as keyof RuleForm] !== began[name as keyof RuleForm] &&
            form[name as keyof RuleForm] !== "",
        ),
      );
  return (
    <EditingContext
      value={{ form, errors: shown, set: (changes) => setForm((now) => ({ ...now, ...changes })) }}
    >
      {!(overtaken && isStale(failure)) && <Failure error={failure} />}
      {missing && (
        <Notice tone="warn">
          This rule was withdrawn or deleted while you were editing. Saving writes it as a new one.
        </Notice>
      )}
      {overtaken && (
        <Conflict
          theirs={stored}
          seen={base}
          mine={rule}
          onSaveMine={() => save(false, stateOf(stored))}
          onTakeTheirs={() => takeTheirs(stored)}
        />
      )}
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <form ref={element} aria-label="Rule" onSubmit={submit} className="flex min-w-0 flex-col gap-3">
          <RuleFields {...known} />
          {tried && !rule && (
            <Notice tone="bad">The rule cannot be saved until the marked fields are mended.</Notice>
          )}
          <div className="flex flex-wrap gap-2">
            {mayApprove && (
              <Button variant="primary" disabled={busy} onClick={() => save(true)}>
                Save and approve <Kbd keys="mod+Enter" hint />
              </Button>
            )}
            <Button type="submit" variant={mayApprove ? "secondary" : "primary"} disabled={busy}>
              Save as a proposal
            </Button>
            <ButtonLink variant="ghost" href={back}>
              Cancel
            </ButtonLink>
          </div>
        </form>
        <div className="flex min-w-0 flex-col gap-4">
          {children}
          <Preview rule={rule} id={stored?.id} form={known.form} />
        </div>
      </div>
    </EditingContext>
  );
}
