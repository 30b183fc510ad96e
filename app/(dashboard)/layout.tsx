import type { ReactNode } from "react";
import { pageContext } from "@/app/context.ts";
import { Shell } from "@/components/shell/shell.tsx";
import { filterChoices } from "@/lib/queries/filter-choices.ts";
import { getStatus } from "@/lib/services/catch-up.ts";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const context = await pageContext();
  const { pendingSince } = await getStatus(context, {});
  return (
    <Shell pending={pendingSince !== null} choices={await filterChoices(context)} counts={{}}>
      {children}
    </Shell>
  );
}
