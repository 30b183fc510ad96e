import type { Metadata } from "next";
import type { ReactNode } from "react";
import { type PageProps, pageContext } from "@/app/context.ts";
import { isRunning } from "@/components/imports/import-progress.tsx";
import { ImportsTable } from "@/components/imports/imports-table.tsx";
import { KeepFresh } from "@/components/imports/keep-fresh.tsx";
import { WaysIn } from "@/components/imports/ways-in.tsx";
import { PackOffers } from "@/components/packs/pack-offers.tsx";
import { Page } from "@/components/shell/page.tsx";
import { importList } from "@/lib/queries/import-list.ts";
import { can } from "@/lib/services/context.ts";

export const metadata: Metadata = { title: "Imports" };

export default async function ImportsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await pageContext();
  const listing = await importList(context, { params: await searchParams });
  return (
    <Page title="Imports">
      {can(context, "ingest") && <WaysIn alone={context.alone} />}
      <PackOffers mayAdd={can(context, "decide")} />
      <ImportsTable listing={listing} />
      {listing.rows.some(isRunning) && <KeepFresh />}
    </Page>
  );
}
