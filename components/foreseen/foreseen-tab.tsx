import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import { foreseenSheet, waitingSheets } from "@/lib/queries/foreseen-sheet.ts";
import type { ToolDetail } from "@/lib/queries/tool-detail.ts";
import { type Context, can } from "@/lib/services/context.ts";
import { ButtonLink } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatCount, plainText } from "../ui/format.ts";
import { href } from "../ui/href.ts";
import { Link } from "../ui/link.tsx";
import { Notice } from "../ui/notice.tsx";
import { Sheet } from "./sheet.tsx";

interface Props {
  context: Context;
  tool: ToolDetail;
  approved: number;
}

export async function ForeseenTab({ context, tool, approved }: Props): Promise<ReactNode> {
  const rules = await foreseenSheet(context, tool.id);
  const inForce = `${plural(approved, "foreseen rule")} ${approved === 1 ? "is" : "are"} approved.`;
  const listed = href("/rules", { tool: tool.name, tab: "approved" });
  if (rules.length === 0) {
    return (
      <EmptyState
        title="No foreseen rule is waiting"
        action={approved > 0 && <ButtonLink href={listed}>Approved rules</ButtonLink>}
      >
        {approved > 0
          ? inForce
          : tool.contractVersion > 0
            ? "Sancho foresees other names for the commands, parameters and values that the contract lists."
            : "Add a contract, and Sancho proposes rules for what models will probably type, before they do."}
      </EmptyState>
    );
  }
  return (
    <>
      {approved > 0 && (
        <Notice tone="good">
          {inForce}{" "}
          <Link href={listed} className="underline">
            See them
          </Link>
        </Notice>
      )}
      <Sheet rules={rules} mayDecide={can(context, "decide")} />
    </>
  );
}

/** Foreseen rules are in no queue, so the Rules page says where they wait. */
export async function WaitingSheets({ context }: { context: Context }): Promise<ReactNode> {
  const tools = (await waitingSheets(context)).slice(0, 5);
  if (tools.length === 0) return null;
  return (
    <div className="mb-4">
      <Notice tone="accent">
        Foreseen rules wait for
        {tools.map(({ id, name, rules }, at) => (
          <span key={id}>
            {at > 0 && ","}{" "}
            <Link href={`/tools/${id}?tab=foreseen`} className="font-medium underline">
              {plainText(name)} ({formatCount(rules)})
            </Link>
          </span>
        ))}
        .
      </Notice>
    </div>
  );
}
