import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { Page } from "@/components/shell/page.tsx";
import { Tabs } from "@/components/ui/tabs.tsx";
import { param } from "@/lib/queries/filter.ts";
import { can } from "@/lib/services/context.ts";
import { TABS } from "./tabs.tsx";

export const metadata: Metadata = { title: "Settings" };

export default async function SettingsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const [context, params] = await Promise.all([pageContext(), searchParams]);
  const tabs = TABS.filter(({ needs }) => can(context, needs));
  const shown = tabs.find(({ id }) => id === param(params, "tab")) ?? tabs[0];
  return (
    <Page title="Settings">
      <div className="mx-auto flex w-full max-w-4xl flex-col gap-4">
        <Tabs
          label="Settings"
          tabs={tabs.map(({ id, label }) => ({
            label,
            href: `/settings?tab=${id}`,
            active: id === shown?.id,
          }))}
        />
        {shown && <shown.Body context={context} params={params} />}
      </div>
    </Page>
  );
}
