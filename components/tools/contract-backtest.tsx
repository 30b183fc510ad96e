import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import { param, type SearchParams } from "@/lib/queries/filter.ts";
import { filterChoices } from "@/lib/queries/filter-choices.ts";
import type { ToolDetail } from "@/lib/queries/tool-detail.ts";
import { toolList } from "@/lib/queries/tool-list.ts";
import type { Context } from "@/lib/services/context.ts";
import { tryContract } from "@/lib/services/tools/try-contract.ts";
import { ParamPicker } from "../table/param-picker.tsx";
import { Badge } from "../ui/badge.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatCount, plainText } from "../ui/format.ts";
import { Panel } from "../ui/panel.tsx";
import { Stat, StatRow } from "../ui/stat.tsx";

type Backtest = Awaited<ReturnType<typeof tryContract>>;

const outOf = (part: number, whole: number): string =>
  whole === 0 ? "No evidence" : `${formatCount(part)} of ${formatCount(whole)}`;

function Outcome({ backtest: { working, mistakes, violations } }: { backtest: Backtest }): ReactNode {
  return (
    <>
      <StatRow>
        <Stat
          label="Working calls that it would refuse"
          value={outOf(working.calls - working.valid, working.calls)}
          note="Habits to unlearn. A line counts each time that it runs the tool"
        />
        <Stat
          label="Mistakes that it would let through"
          value={outOf(mistakes.valid, mistakes.calls)}
          note="Valid here, or with parameters that it leaves open"
        />
      </StatRow>
      {violations.length > 0 && (
        <Panel
          title="Why calls would be refused"
          description="By the contract alone, before any rule. The commonest come first."
          flush
        >
          <ul className="divide-y">
            {[...violations.entries()].map(([place, refusal]) => (
              <li key={place} className="flex flex-wrap items-center gap-x-2 gap-y-1 px-4 py-2">
                <div className="min-w-0 flex-1 basis-64">
                  <p className="wrap-anywhere line-clamp-2">{plainText(refusal.message)}</p>
                  <p className="truncate font-mono text-muted text-xs">
                    {plainText(refusal.example.slice(0, 300))}
                  </p>
                </div>
                <Badge>{plural(refusal.count, "call")}</Badge>
              </li>
            ))}
          </ul>
        </Panel>
      )}
    </>
  );
}

function whyEmpty(tool: ToolDetail, other: string | null): { title: string; text: string } {
  if (tool.contractVersion === 0)
    return { title: "No contract to test", text: "Add a contract, or write its commands, first." };
  if (other)
    return {
      title: "No calls to try",
      text: `The logs hold no calls of ${other} that are written the way this tool is called.`,
    };
  return {
    title: "Try a design before building it",
    text: "Choose the tool that this one replaces, to see which of the agents' real calls this contract would accept.",
  };
}

export async function ContractBacktest({
  context,
  tool,
  params,
}: {
  context: Context;
  tool: ToolDetail;
  params: SearchParams;
}): Promise<ReactNode> {
  const other = param(params, "against");
  const [source] = other ? (await toolList(context, { params: { tool: other } })).rows : [];
  const comparable = source?.form === tool.form && tool.contractVersion > 0;
  const backtest = comparable ? await tryContract(context, { id: tool.id, callsOf: source.id }) : null;
  const { tools } = await filterChoices(context);
  const { title, text } = whyEmpty(tool, other);
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 text-muted">
        Try this contract on all stored calls of
        <ParamPicker param="against" label="Calls of" all="Choose a tool" choices={tools} />
      </div>
      {backtest && backtest.working.calls + backtest.mistakes.calls > 0 ? (
        <Outcome backtest={backtest} />
      ) : (
        <Panel>
          <EmptyState icon={<FlaskConical />} title={title}>
            {text}
          </EmptyState>
        </Panel>
      )}
    </>
  );
}
