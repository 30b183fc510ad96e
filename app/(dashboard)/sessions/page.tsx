import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { SessionsTable } from "@/components/sessions/sessions-table.tsx";
import { Page } from "@/components/shell/page.tsx";
import { sessionList } from "@/lib/queries/session-list.ts";

export const metadata: Metadata = { title: "Sessions" };

export default async function SessionsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const params = await searchParams;
  const listing = await sessionList(await pageContext(), { params });
  return (
    <Page title="Sessions" filters={!params.import || ["project", "model", "period"]}>
      <SessionsTable listing={listing} />
    </Page>
  );
}
