"use client";

import { FlaskConical, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { Notice } from "@/components/ui/notice.tsx";
import { Panel } from "@/components/ui/panel.tsx";
import { Skeleton } from "@/components/ui/skeleton.tsx";
import { api, type RouteOutput } from "@/lib/api/client.ts";
import type { Contract } from "@/lib/runtime/contract.ts";
import type { RuleBody } from "@/lib/runtime/rule.ts";
import { useAnswer } from "../../ui/use-answer.ts";
import { Judgement } from "../judgement.tsx";
import { RuleSentence } from "../rule-sentence.tsx";
import { ruleYaml } from "../rule-yaml.ts";

const assess = (question: string): Promise<RouteOutput<"POST /rules/assess">> =>
  api("POST /rules/assess", JSON.parse(question));

interface PreviewProps {
  rule: RuleBody | null;
  /** The rule being edited, whose approved revision this one would replace. */
  id?: string;
  form: Contract["form"];
}

/** The rule in words, and its backtest, as it is typed. */
export function Preview({ rule, id = "draft", form }: PreviewProps): ReactNode {
  const { result, error, stale } = useAnswer(rule && JSON.stringify({ rule, id }), assess);
  const working = rule !== null && stale;
  return (
    <Panel
      title="Backtest"
      description="Every stored call of the tool, replayed through this rule."
      actions={working && <LoaderCircle className="animate-spin text-muted" />}
    >
      {rule ? (
        <div aria-busy={working} className="flex flex-col gap-4">
          <RuleSentence body={rule} />
          {error && <Notice tone="bad">{error}</Notice>}
          {result && <Judgement id={id} body={rule} form={form} {...result} />}
          {!result && !error && <Skeleton className="h-36" />}
          <CodeBlock>{ruleYaml(rule)}</CodeBlock>
        </div>
      ) : (
        <EmptyState icon={<FlaskConical />} title="The rule is not complete">
          Its backtest appears here as you type.
        </EmptyState>
      )}
    </Panel>
  );
}
