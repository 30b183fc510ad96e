import type { ReactNode } from "react";
import type { AgentRate } from "@/lib/queries/agent-rates.ts";
import { CHAIN_LENGTHS } from "../catalog/chain-lengths.ts";
import { BarList } from "../charts/bar-list.tsx";
import { Figure } from "../ui/figure.tsx";
import { formatPercent } from "../ui/format.ts";
import { href } from "../ui/href.ts";
import { Panel } from "../ui/panel.tsx";

const SHOWN = 8;
const FEW_CALLS = 100;
const GREY = "var(--color-line-strong)";

export function ChainsPanel({ chains }: { chains: number[] }): ReactNode {
  const all = chains.reduce((sum, count) => sum + count, 0);
  return (
    <Panel
      title="How long retry chains run"
      description="Mistakes, by the calls that the agent needed to get it right."
    >
      <BarList
        fill
        items={CHAIN_LENGTHS.map(({ value: length, label }) => {
          const value = chains[Number(length)] ?? 0;
          const color = length === "0" ? GREY : undefined;
          return {
            label,
            value,
            color,
            figure: <Figure name="mistakes" value={value} />,
            note: formatPercent(value / all),
            href: `/catalog?retries=${length}`,
          };
        })}
      />
    </Panel>
  );
}

export function AgentsPanel({ by, rates }: { by: "model" | "harness"; rates: AgentRate[] }): ReactNode {
  const shown = rates.slice(0, SHOWN);
  const rank = ({ calls, mistaken }: AgentRate): number => mistaken / calls - Number(calls < FEW_CALLS);
  const notes = [
    `Mistake rate per call${rates.length > SHOWN ? `, for the ${SHOWN} busiest of ${rates.length}` : ""}.`,
    shown.length > 1 && "Their tasks differ.",
    shown.some(({ calls }) => calls < FEW_CALLS) && `Grey: under ${FEW_CALLS} calls.`,
  ];
  const items = shown
    .toSorted((a, b) => rank(b) - rank(a))
    .map(({ name, calls, mistaken }) => ({
      label: name || "Not in the log",
      value: mistaken / calls,
      figure: formatPercent(mistaken / calls),
      note: (
        <>
          <Figure name="mistaken" value={mistaken} /> of <Figure name="calls" value={calls} noun />
        </>
      ),
      color: calls < FEW_CALLS ? GREY : undefined,
      href: name ? href("/sessions", { [by]: name, sort: "-mistaken" }) : undefined,
    }));
  return (
    <Panel title={by === "model" ? "Models" : "Harnesses"} description={notes.filter(Boolean).join(" ")}>
      <BarList items={items} />
    </Panel>
  );
}
