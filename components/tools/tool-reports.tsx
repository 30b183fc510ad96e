import type { ReactNode } from "react";
import { featureRequests } from "@/lib/queries/feature-requests.ts";
import type { SearchParams } from "@/lib/queries/filter.ts";
import { verboseCommands } from "@/lib/queries/verbose-commands.ts";
import type { Context } from "@/lib/services/context.ts";
import { FeatureRequests } from "./feature-requests.tsx";
import { VerboseTable } from "./verbose-table.tsx";

interface ReportProps {
  context: Context;
  params: SearchParams;
  /** On a tool's own page, its name. */
  tool?: string;
}

export async function RequestsReport({ context, params, tool }: ReportProps): Promise<ReactNode> {
  const listing = await featureRequests(context, { params: { ...params, tool: tool ?? params.tool } });
  return (
    <>
      <p className="text-muted">
        Impossible operations: things that agents expect and the tool cannot do. No rule can absorb these;
        build them, or reject them with a hint.
      </p>
      <FeatureRequests listing={listing} tool={tool} />
    </>
  );
}

export async function VerboseReport({ context, params, tool }: ReportProps): Promise<ReactNode> {
  const listing = await verboseCommands(context, { params: { ...params, tool: tool ?? params.tool } });
  return (
    <>
      <p className="text-muted">
        An agent pays for all that a command prints, even when the call works. Tokens are estimated from the
        size of the output.
      </p>
      <VerboseTable listing={listing} tool={tool} />
    </>
  );
}
