import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { reviewToReturnTo } from "@/components/rules/editor/back.ts";
import { BLANK_FORM, toForm } from "@/components/rules/editor/form.ts";
import { MistakePanel } from "@/components/rules/editor/mistake-panel.tsx";
import { RuleEditor } from "@/components/rules/editor/rule-editor.tsx";
import { RuleStatus } from "@/components/rules/rule-card.tsx";
import { Page } from "@/components/shell/page.tsx";
import { param } from "@/lib/queries/filter.ts";
import { patternExample } from "@/lib/queries/pattern-examples.ts";
import { patternView } from "@/lib/queries/pattern-views.ts";
import { ruleRevisions } from "@/lib/queries/rule-revisions.ts";
import { ruleView } from "@/lib/queries/rule-views.ts";
import { can } from "@/lib/services/context.ts";
import { pendingOf } from "@/lib/services/rules/state.ts";

export const metadata: Metadata = { title: "Edit rule" };

export default async function EditRulePage({ params, searchParams }: PageProps<"id">): Promise<ReactNode> {
  const [context, { id }, search] = await Promise.all([pageContext(), params, searchParams]);
  // The editor answers for a missing rule, since a refresh may find that while somebody is typing.
  const rule = await ruleView(context, id);
  const main = rule?.patterns[0]?.id ?? "";
  const [pattern, example] = await Promise.all([patternView(context, main), patternExample(context, main)]);
  const from = (await ruleRevisions(context, id)).find(
    ({ revision }) => String(revision) === param(search, "from"),
  );
  const review = reviewToReturnTo(search);
  return (
    <Page
      title="Edit rule"
      parent={{ label: "Rules", href: "/rules" }}
      meta={rule && <RuleStatus rule={rule} />}
    >
      <RuleEditor
        key={id}
        initial={rule ? toForm((from ?? pendingOf(rule) ?? rule).body) : BLANK_FORM}
        stored={rule ?? undefined}
        missing={!rule}
        back={review ?? (rule ? `/rules/${id}` : "/rules")}
        returning={review !== null}
        mayApprove={can(context, "decide")}
      >
        {pattern && example && <MistakePanel pattern={pattern} example={example} />}
      </RuleEditor>
    </Page>
  );
}
