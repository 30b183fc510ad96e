import type { ReactNode } from "react";
import { groupBy } from "@/lib/memo.ts";
import { type FailureCost, failureCosts } from "@/lib/queries/failure-list.ts";
import { parseFilter, type SearchParams } from "@/lib/queries/filter.ts";
import type { Context } from "@/lib/services/context.ts";
import { causeHref, causeLabel } from "../catalog/cause.ts";
import { type BarItem, BarList } from "../charts/bar-list.tsx";
import { Definitions, Figure } from "../ui/figure.tsx";
import { plainText } from "../ui/format.ts";
import { href } from "../ui/href.ts";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";

const SHOWN = 6;

const sumOf = (costs: FailureCost[]): FailureCost => ({
  count: costs.reduce((sum, { count }) => sum + count, 0),
  tokens: costs.reduce((sum, { tokens }) => sum + tokens, 0),
  estimated: costs.some(({ estimated }) => estimated),
});

const bar = ({ count, tokens, estimated }: FailureCost, label: string, to: string): BarItem => ({
  label,
  href: to,
  value: tokens,
  figure: <Figure name="spent" value={tokens} estimated={estimated} />,
  note: <Figure name="failures" value={count} noun />,
});

export async function FailuresPanel({
  context,
  params,
}: {
  context: Context;
  params: SearchParams;
}): Promise<ReactNode> {
  const rows = await failureCosts(context, parseFilter(params));
  if (rows.length === 0) return null;
  const total = sumOf(rows);
  const tools = [...groupBy(rows, ({ tool }) => tool)]
    .map(([tool, own]) => ({ tool, ...sumOf(own) }))
    .sort((a, b) => b.tokens - a.tokens);
  const lists = {
    "By tool": tools.map((row) =>
      bar(row, plainText(row.tool), href("/catalog", { tab: "failures", tool: row.tool })),
    ),
    "By cause": rows.slice(0, SHOWN).map((row) => {
      const [tool, cause] = [`${plainText(row.tool)}: `, causeLabel(row.signature)];
      return bar(row, cause.startsWith(tool) ? cause : tool + cause, causeHref(row.id));
    }),
  };
  return (
    <Panel
      title="What ordinary failures cost"
      actions={
        <Link href="/catalog?tab=failures" className="link text-xs">
          <Figure name="spent" value={total.tokens} estimated={total.estimated} noun /> in{" "}
          <Figure name="failures" value={total.count} noun />
        </Link>
      }
    >
      <div className="mb-3 grid gap-x-8 gap-y-4 lg:grid-cols-[2fr_3fr]">
        {Object.entries(lists).map(([title, items]) => (
          <div key={title} className="min-w-0">
            <h3 className="mb-1 text-muted text-xs">{title}</h3>
            <BarList items={items.slice(0, SHOWN)} wide={title === "By cause"} />
          </div>
        ))}
      </div>
      <Definitions names={["failures", "spent"]} />
    </Panel>
  );
}
