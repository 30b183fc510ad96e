import type { ReactNode } from "react";
import { pageContext } from "@/app/context.ts";
import { AccountMenu } from "@/components/account/account-menu.tsx";
import { Shell } from "@/components/shell/shell.tsx";
import { filterChoices } from "@/lib/queries/filter-choices.ts";
import { triageCounts } from "@/lib/queries/triage-counts.ts";
import { getStatus } from "@/lib/services/catch-up.ts";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const context = await pageContext();
  const { pendingSince } = await getStatus(context, {});
  const { inbox = 0 } = await triageCounts(context, {}, context.actor.name);
  return (
    <Shell
      pending={pendingSince !== null}
      choices={await filterChoices(context)}
      account={!context.alone && <AccountMenu name={context.actor.name} />}
      counts={{ "/triage": inbox }}
    >
      {children}
    </Shell>
  );
}
