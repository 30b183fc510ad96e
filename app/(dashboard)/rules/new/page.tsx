import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { reviewToReturnTo } from "@/components/rules/editor/back.ts";
import { BLANK_FORM } from "@/components/rules/editor/form.ts";
import { MistakePanel } from "@/components/rules/editor/mistake-panel.tsx";
import { RuleEditor } from "@/components/rules/editor/rule-editor.tsx";
import { seedForm } from "@/components/rules/editor/seed.ts";
import { Page } from "@/components/shell/page.tsx";
import { param } from "@/lib/queries/filter.ts";
import { patternExample } from "@/lib/queries/pattern-examples.ts";
import { patternView } from "@/lib/queries/pattern-views.ts";
import { can } from "@/lib/services/context.ts";

export const metadata: Metadata = { title: "New rule" };

export default async function NewRulePage({ searchParams }: PageProps): Promise<ReactNode> {
  const [context, params] = await Promise.all([pageContext(), searchParams]);
  const id = param(params, "pattern") ?? "";
  const [pattern, example] = await Promise.all([patternView(context, id), patternExample(context, id)]);
  const review = reviewToReturnTo(params);
  return (
    <Page title="New rule" parent={{ label: "Rules", href: "/rules" }}>
      <RuleEditor
        key={id}
        initial={pattern ? seedForm(pattern) : { ...BLANK_FORM, tool: param(params, "tool") ?? "" }}
        pattern={pattern?.id}
        back={review ?? (pattern ? `/patterns/${id}` : "/rules")}
        returning={review !== null}
        mayApprove={can(context, "decide")}
      >
        {pattern && example && <MistakePanel pattern={pattern} example={example} />}
      </RuleEditor>
    </Page>
  );
}
