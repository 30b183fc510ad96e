"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import type { UsePage } from "@/lib/queries/command-use.ts";
import type { Tally } from "@/lib/redesign/use.ts";
import { Pager } from "../table/pager.tsx";
import { formatCount, formatPercent, plainText } from "../ui/format.ts";
import { Panel } from "../ui/panel.tsx";

function Row({ name, tally, inner }: { name: string; tally: Tally; inner?: boolean }): ReactNode {
  const { uses, firstTry } = tally;
  return (
    <tr className={clsx(inner ? "text-xs" : "border-t font-medium", uses === 0 && "text-muted")}>
      <th
        scope="row"
        className={clsx(
          "wrap-anywhere py-1 text-left font-mono",
          inner ? "pl-8 font-normal" : "pl-4 font-medium",
        )}
      >
        {plainText(name)}
      </th>
      <td className="px-4 text-right">{formatCount(uses)}</td>
      <td className="whitespace-nowrap px-4 text-right">{uses > 0 ? formatPercent(firstTry / uses) : "–"}</td>
    </tr>
  );
}

export function UseTable({ tool, use }: { tool: string; use: UsePage }): ReactNode {
  return (
    <>
      <Panel
        flush
        title="Use and first-try success"
        description="Over all stored calls, whatever the filter. A use is a call that worked. It is a first try unless it fixed a mistake or a rule mended it; for a parameter, unless that added or changed the parameter."
      >
        <table className="w-full tabular-nums">
          <thead className="text-muted text-xs">
            <tr className="[&_th]:px-4 [&_th]:py-2 [&_th]:font-medium">
              <th className="text-left">Command and parameters</th>
              <th className="w-20 text-right">Uses</th>
              <th className="w-24 text-right">First try</th>
            </tr>
          </thead>
          {use.commands.map(({ command, params, ...tally }) => (
            <tbody key={command}>
              <Row name={command || tool} tally={tally} />
              {params.map(({ name, ...own }) => (
                <Row key={name} inner name={name} tally={own} />
              ))}
            </tbody>
          ))}
        </table>
      </Panel>
      {use.total > use.size && <Pager {...use} />}
    </>
  );
}
