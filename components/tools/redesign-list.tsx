import { Hammer } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import type { ItemKind } from "@/lib/redesign/item.ts";
import { type Context, can } from "@/lib/services/context.ts";
import { type DoneItem, type ListedItem, listRedesign } from "@/lib/services/redesign/list.ts";
import { DecideButtons } from "../rules/decide-buttons.tsx";
import { Badge } from "../ui/badge.tsx";
import { Code, Sentence } from "../ui/code.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";
import { MarkdownDialog } from "./markdown-dialog.tsx";

const KIND_LABELS: Record<ItemKind, string> = {
  rename: "Rename",
  consistent: "Be consistent",
  default: "Give a default",
  build: "Build",
  explain: "Explain",
  remove: "Remove",
  shorten: "Shorten",
};

function Row({
  item,
  toolId,
  children,
}: {
  item: ListedItem;
  toolId: string;
  children: ReactNode;
}): ReactNode {
  const { kind, summary, evidence, patterns } = item;
  const tab = kind === "remove" ? "use" : "verbose";
  return (
    <li className="flex flex-wrap items-start gap-x-4 gap-y-2 px-4 py-3">
      <div className="w-24 shrink-0">
        <Badge>{KIND_LABELS[kind]}</Badge>
      </div>
      <div className="wrap-anywhere min-w-0 flex-1 basis-64">
        <p className="font-medium">
          <Sentence text={summary} />
        </p>
        <p className="mt-1 text-muted text-xs">
          <Sentence text={evidence} />{" "}
          <Link
            className="underline"
            href={patterns[0] ? `/patterns/${patterns[0]}` : `/tools/${toolId}?tab=${tab}`}
          >
            See the evidence
          </Link>
        </p>
      </div>
      {children}
    </li>
  );
}

function Needless({ rules, mayDecide }: { rules: DoneItem["needless"]; mayDecide: boolean }): ReactNode {
  if (rules.length === 0) return null;
  return (
    <div className="flex w-full flex-wrap items-center gap-2 text-xs sm:pl-28">
      <span className="text-muted">No longer needed:</span>
      {rules.map(({ id, summary }) => (
        <Link key={id} href={`/rules/${id}`}>
          <Code>{summary}</Code>
        </Link>
      ))}
      {mayDecide && <DecideButtons rules={rules} only="retire" />}
    </div>
  );
}

export async function RedesignList({
  context,
  tool,
}: {
  context: Context;
  tool: { id: string; name: string };
}): Promise<ReactNode> {
  const { items, done } = await listRedesign(context, { tool: tool.name });
  return (
    <>
      {items.length === 0 ? (
        <EmptyState icon={<Hammer />} title="No firm reason to change this tool">
          A change is suggested once a mistake shows in three sessions, or results are large.
        </EmptyState>
      ) : (
        <Panel
          flush
          title="What to change in the tool"
          description="From all stored calls, whatever the filter, with what each change would have saved. Tokens are estimates."
        >
          <ol className="divide-y">
            {items.map((item) => (
              <Row key={item.summary} item={item} toolId={tool.id}>
                <p className="text-right text-xs tabular-nums leading-5">
                  {item.saves.calls > 0 && <span className="block">{plural(item.saves.calls, "call")}</span>}
                  <span className="text-muted">{plural(item.saves.tokens, "token")}</span>
                </p>
                <MarkdownDialog label="Brief" file={`${item.kind}.md`} text={item.brief} />
              </Row>
            ))}
          </ol>
        </Panel>
      )}
      {done.length > 0 && (
        <Panel
          flush
          title="Done"
          description="The contract has these changes by now. Retire a rule once no caller runs the older tool."
        >
          <ul className="divide-y">
            {done.map((item) => (
              <Row key={item.summary} item={item} toolId={tool.id}>
                <Needless rules={item.needless} mayDecide={can(context, "decide")} />
              </Row>
            ))}
          </ul>
        </Panel>
      )}
    </>
  );
}
