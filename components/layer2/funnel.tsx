import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import type { Filter } from "@/lib/queries/filter.ts";
import { layerFunnel } from "@/lib/queries/layer-funnel.ts";
import type { Context } from "@/lib/services/context.ts";
import { type BarItem, BarList } from "../charts/bar-list.tsx";
import { Figure } from "../ui/figure.tsx";
import { formatCount } from "../ui/format.ts";
import { href } from "../ui/href.ts";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";
import { capitalize } from "../ui/words.ts";

export async function FunnelPanel({
  context,
  filter,
}: {
  context: Context;
  filter: Filter;
}): Promise<ReactNode> {
  const { calls, layers, slipped } = await layerFunnel(context, filter);
  if (calls === 0) return null;
  const items = layers.map(({ layer, ...counts }): BarItem => {
    const value = counts.fixed + counts.stopped + counts.hinted;
    const parts = Object.entries(counts).filter(([, count]) => count > 0);
    return {
      label: capitalize(layer),
      value,
      figure: <Figure name="calls" value={value} />,
      note: parts
        .map(([what, count]) => (parts.length > 1 ? `${formatCount(count)} ${what}` : what))
        .join(", "),
      href: href("/sessions", { calls: layer, sort: "-calls" }),
    };
  });
  const through: BarItem = {
    label: "Slipped through",
    value: slipped,
    figure: <Figure name="calls" value={slipped} />,
    href: "/sessions?calls=slipped",
    color: "var(--color-bad)",
  };
  return (
    <Panel
      title="The five layers"
      description={`What became of the wrong calls among the ${plural(calls, "call")} that a release handled. Each counts once, for the last layer that acted.`}
      actions={
        <Link href="/releases" className="link text-xs">
          Before and after
        </Link>
      }
    >
      <BarList items={[...items, through]} />
    </Panel>
  );
}
