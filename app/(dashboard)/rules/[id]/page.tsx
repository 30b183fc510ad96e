import { FlaskConical, Pencil } from "lucide-react";
import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { pageContext } from "@/app/context.ts";
import { RuleDoubtsPanel } from "@/components/layer2/rule-doubts.tsx";
import { RuleHitsPanel } from "@/components/layer2/rule-hits.tsx";
import { History } from "@/components/patterns/history.tsx";
import { PatternList } from "@/components/patterns/pattern-list.tsx";
import { rightsOf } from "@/components/review/rights.ts";
import { DecideButtons } from "@/components/rules/decide-buttons.tsx";
import { EditView } from "@/components/rules/edit-view.tsx";
import { Judgement } from "@/components/rules/judgement.tsx";
import { Revisions } from "@/components/rules/revisions.tsx";
import { RuleStatus } from "@/components/rules/rule-card.tsx";
import { RuleSentence } from "@/components/rules/rule-sentence.tsx";
import { TYPE_WORDS } from "@/components/rules/words.ts";
import { Page } from "@/components/shell/page.tsx";
import { ButtonLink } from "@/components/ui/button.tsx";
import { Columns } from "@/components/ui/columns.tsx";
import { Figure } from "@/components/ui/figure.tsx";
import { plainText } from "@/components/ui/format.ts";
import { href, unfiltered } from "@/components/ui/href.ts";
import { Link } from "@/components/ui/link.tsx";
import { Panel } from "@/components/ui/panel.tsx";
import { history } from "@/lib/queries/history.ts";
import { rulePatterns } from "@/lib/queries/pattern-views.ts";
import { ruleRevisions } from "@/lib/queries/rule-revisions.ts";
import { ruleView } from "@/lib/queries/rule-views.ts";
import { stateOf } from "@/lib/services/rules/state.ts";

export const metadata: Metadata = { title: "Rule" };

export default async function RulePage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const [context, { id }] = await Promise.all([pageContext(), params]);
  const rule = (await ruleView(context, id)) ?? notFound();
  const [patterns, revisions, entries] = await Promise.all([
    rulePatterns(context, id),
    ruleRevisions(context, id),
    history(context, [id]),
  ]);
  const may = rightsOf(context);
  const handledOf = (pattern: string): number => {
    const found = rule.assessment?.backtest.patterns.find((each) => each.pattern === pattern);
    return found ? found.absorbed + found.answered : 0;
  };
  const actions = (
    <>
      <ButtonLink
        size="sm"
        variant="ghost"
        href={href("/playground", { with: id, pattern: patterns[0]?.id })}
      >
        <FlaskConical /> Try it
      </ButtonLink>
      {may.triage && (
        <ButtonLink size="sm" href={`/rules/${id}/edit`}>
          <Pencil /> Edit
        </ButtonLink>
      )}
      {may.decide && <DecideButtons rules={[{ id, ...stateOf(rule) }]} />}
    </>
  );
  const aside = (
    <>
      <Panel title="Patterns" flush>
        <PatternList
          patterns={patterns}
          aside={({ id, count }) => (
            <span className="whitespace-nowrap text-right text-muted text-xs">
              <Link href={unfiltered(`/patterns/${id}`, {})} className="block py-1 hover:underline">
                <Figure name="mistakes" value={count} noun />
              </Link>
              <Figure name="handled" value={handledOf(id)} /> handled
            </span>
          )}
        />
        {patterns.length === 0 && (
          <p className="px-4 py-3 text-muted">It answers no pattern in the catalog.</p>
        )}
      </Panel>
      <History entries={entries} subject={id} />
    </>
  );
  return (
    <Page
      title={<span className="font-mono text-sm">{plainText(rule.summary)}</span>}
      parent={{ label: "Rules", href: "/rules" }}
      meta={<RuleStatus rule={rule} />}
      actions={actions}
    >
      <Columns aside={aside}>
        <RuleDoubtsPanel context={context} id={id} />
        {rule.edit && (
          <Panel title={`Edit ${rule.edit.status}`}>
            <EditView rule={rule} />
          </Panel>
        )}
        <Panel
          title={`${TYPE_WORDS[rule.body.type].label} rule${rule.edit ? " in force" : ""}`}
          description={TYPE_WORDS[rule.body.type].meaning}
        >
          <div className="flex flex-col gap-4">
            <RuleSentence body={rule.body} />
            <Judgement {...rule} />
          </div>
        </Panel>
        <RuleHitsPanel context={context} id={id} />
        <Revisions
          revisions={revisions}
          editPath={may.triage ? `/rules/${id}/edit` : undefined}
          approved={rule.status === "approved" ? rule.revision : null}
        />
      </Columns>
    </Page>
  );
}
