import type { ReactNode } from "react";
import { pageContext } from "@/app/context.ts";
import { Shell } from "@/components/shell/shell.tsx";
import { filterChoices } from "@/lib/queries/filter-choices.ts";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const context = await pageContext();
  return (
    <Shell choices={await filterChoices(context)} counts={{}}>
      {children}
    </Shell>
  );
}
