import type { ReactNode } from "react";
import { plural } from "@/lib/plural.ts";
import type { Context } from "@/lib/services/context.ts";
import { getWebhook } from "@/lib/services/webhook/settings.ts";
import { Badge } from "../ui/badge.tsx";
import { Panel } from "../ui/panel.tsx";
import { Time } from "../ui/time.tsx";
import { capitalize } from "../ui/words.ts";
import { WebhookForm } from "./webhook-form.tsx";

const TONES = { delivered: "good", waiting: "warn", failed: "bad" } as const;

export async function WebhookSection({ context }: { context: Context }): Promise<ReactNode> {
  const { host, version, deliveries } = await getWebhook(context, {});
  return (
    <Panel
      title="Webhook"
      description="Announces new and regressed patterns, signed and in batches. Old logs announce nothing."
    >
      <WebhookForm host={host} version={version} />
      {deliveries.length > 0 && (
        <ul
          aria-label="Last deliveries"
          className="mt-4 flex flex-col gap-1.5 border-t pt-3 text-muted text-xs"
        >
          {deliveries.map(({ id, time, status, attempts, error }) => (
            <li key={id} className="wrap-anywhere">
              <Badge tone={TONES[status]}>{capitalize(status)}</Badge> <Time value={time} />,{" "}
              {plural(attempts, "attempt")}. {error}
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}
