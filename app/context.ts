import { headers } from "next/headers";
import { cache } from "react";
import { getHost } from "@/lib/api/host.ts";
import type { Context } from "@/lib/services/context.ts";

/** Who is looking at the page, and the database to ask. */
export const pageContext: () => Promise<Context> = cache(async () => {
  const sent = await headers();
  return getHost().contextFor(sent);
});
