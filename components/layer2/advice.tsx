import type { ReactNode } from "react";
import { patternAdvice } from "@/lib/queries/pattern-advice.ts";
import { type Context, can } from "@/lib/services/context.ts";
import { plainText } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Panel } from "../ui/panel.tsx";
import { Time } from "../ui/time.tsx";
import { AskModel } from "./ask-model.tsx";

export async function AdvicePanel({ context, id }: { context: Context; id: string }): Promise<ReactNode> {
  const { askable, replies } = await patternAdvice(context, id);
  const mayAsk = askable && can(context, "decide");
  if (!mayAsk && replies.length === 0) return null;
  return (
    <Panel
      title="A model's advice"
      description="The last resort. A rule that it suggests is backtested like any other, and never recommended."
      actions={mayAsk && <AskModel id={id} />}
    >
      {replies.length === 0 && (
        <p className="text-muted">Nobody has asked. You see the text before it is sent.</p>
      )}
      <ul className="flex flex-col gap-3">
        {replies.map((reply) => (
          <li key={reply.id} className="wrap-anywhere">
            <p>{plainText(reply.explanation ?? "")}</p>
            <p className="mt-0.5 text-muted text-xs">
              {reply.model} · <Time value={reply.createdAt} /> ·{" "}
              {reply.ruleId ? (
                <Link href={`/rules/${reply.ruleId}`} className="link">
                  The rule that it suggests
                </Link>
              ) : (
                "It suggests no rule"
              )}
            </p>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
