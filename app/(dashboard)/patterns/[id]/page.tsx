import type { Metadata } from "next";
import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { Explanation } from "@/components/catalog/explanation.tsx";
import { WrongRight } from "@/components/catalog/wrong-right.tsx";
import { AdvicePanel } from "@/components/layer2/advice.tsx";
import { AftermathView } from "@/components/layer2/aftermath.tsx";
import { BriefButton } from "@/components/patterns/brief-button.tsx";
import { CommentForm } from "@/components/patterns/comment-form.tsx";
import { PatternDetails } from "@/components/patterns/details.tsx";
import { EvidencePanel } from "@/components/patterns/evidence.tsx";
import { ExampleView } from "@/components/patterns/example.tsx";
import { PatternAgents, PatternCost, PatternTrend } from "@/components/patterns/figures.tsx";
import { History } from "@/components/patterns/history.tsx";
import { PatternActions } from "@/components/patterns/pattern-actions.tsx";
import { PatternList } from "@/components/patterns/pattern-list.tsx";
import { PatternRules } from "@/components/patterns/pattern-rules.tsx";
import { ReviewNotice } from "@/components/patterns/standing.tsx";
import { UnmergeButton } from "@/components/patterns/unmerge-button.tsx";
import { rightsOf } from "@/components/review/rights.ts";
import { WordDiff } from "@/components/review/word-diff.tsx";
import { Page } from "@/components/shell/page.tsx";
import { Narrowings } from "@/components/table/narrowings.tsx";
import { StatusBadge } from "@/components/ui/badge.tsx";
import { Columns } from "@/components/ui/columns.tsx";
import { Panel } from "@/components/ui/panel.tsx";
import { assignees } from "@/lib/queries/assignees.ts";
import { cutsPatterns } from "@/lib/queries/filter.ts";
import { history } from "@/lib/queries/history.ts";
import { pageOf } from "@/lib/queries/list.ts";
import { parseNarrowed } from "@/lib/queries/narrowing.ts";
import { patternAftermath } from "@/lib/queries/pattern-aftermath.ts";
import { patternAgents } from "@/lib/queries/pattern-agents.ts";
import { patternDays } from "@/lib/queries/pattern-days.ts";
import { patternEvidence } from "@/lib/queries/pattern-evidence.ts";
import { patternExample } from "@/lib/queries/pattern-examples.ts";
import { mergedPatterns, patternView } from "@/lib/queries/pattern-views.ts";
import { patternRules } from "@/lib/queries/rule-views.ts";

export const metadata: Metadata = { title: "Pattern" };

export default async function PatternPage({ params, searchParams }: PageProps<"id">): Promise<ReactNode> {
  const [context, { id }, search] = await Promise.all([pageContext(), params, searchParams]);
  // A pattern has one tool, whichever the filter names.
  const filter = { ...parseNarrowed(search), tool: null };
  const pattern = (await patternView(context, id, filter)) ?? notFound();
  if (pattern.mergedIntoId) redirect(`/patterns/${pattern.mergedIntoId}`);
  const [example, evidence, rules, steps, models, harnesses, merged, people] = await Promise.all([
    patternExample(context, id),
    patternEvidence(context, id, filter, pageOf(search)),
    patternRules(context, id),
    patternDays(context, id, filter),
    patternAgents(context, id, filter, "model"),
    patternAgents(context, id, filter, "harness"),
    mergedPatterns(context, id),
    assignees(context, context.actor.name),
  ]);
  const entries = await history(context, [id, ...[...merged, ...rules].map((each) => each.id)]);
  const may = rightsOf(context);
  const aside = (
    <>
      <PatternDetails pattern={pattern} editable={may.triage} />
      <PatternAgents pattern={pattern} by="model" agents={models} />
      <PatternAgents pattern={pattern} by="harness" agents={harnesses} />
      {merged.length > 0 && (
        <Panel title="Merged into this pattern" flush>
          <PatternList
            patterns={merged}
            aside={(each) => may.triage && <UnmergeButton id={each.id} into={id} />}
          />
        </Panel>
      )}
      <History entries={entries} subject={id}>
        {may.triage && <CommentForm id={id} />}
      </History>
    </>
  );
  return (
    <Page
      title={<WrongRight pattern={pattern} />}
      parent={{ label: "Catalog", href: "/catalog" }}
      meta={<StatusBadge status={pattern.status} />}
      filters={cutsPatterns(filter) && ["project", "model", "period"]}
      actions={
        <>
          <BriefButton id={pattern.id} />
          {may.triage && <PatternActions pattern={pattern} people={people} />}
        </>
      }
    >
      {filter.narrowing && (
        <div className="flex flex-wrap gap-1.5">
          <Narrowings />
        </div>
      )}
      <ReviewNotice pattern={pattern} />
      <Columns aside={aside}>
        <Panel>
          <p className="mb-3 text-base leading-7">
            <Explanation pattern={pattern} />
          </p>
          {example ? (
            <ExampleView example={example} />
          ) : (
            pattern.wrong && <WordDiff wrong={pattern.wrong} right={pattern.fix} token={pattern.token} />
          )}
        </Panel>
        <AftermathView
          pattern={pattern}
          aftermath={await patternAftermath(context, id)}
          editable={may.triage}
        />
        <PatternCost pattern={pattern} />
        <PatternRules rules={rules} may={may} />
        <AdvicePanel context={context} id={id} />
        <PatternTrend pattern={pattern} steps={steps} />
        <EvidencePanel {...evidence} expired={pattern.count - evidence.total} />
      </Columns>
    </Page>
  );
}
