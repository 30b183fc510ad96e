import type { ReactNode } from "react";
import { pageContext } from "@/app/context.ts";
import { AccountMenu } from "@/components/account/account-menu.tsx";
import { Shell } from "@/components/shell/shell.tsx";
import { filterChoices } from "@/lib/queries/filter-choices.ts";
import { inboxCount } from "@/lib/queries/triage-counts.ts";
import { getStatus } from "@/lib/services/catch-up.ts";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const context = await pageContext();
  const [{ pendingSince }, inbox, choices] = await Promise.all([
    getStatus(context, {}),
    inboxCount(context),
    filterChoices(context),
  ]);
  return (
    <Shell
      pending={pendingSince !== null}
      choices={choices}
      account={!context.alone && <AccountMenu name={context.actor.name} />}
      counts={{ "/triage": inbox }}
    >
      {children}
    </Shell>
  );
}
