import { getHost } from "@/lib/api/host.ts";
import { errorResponse } from "@/lib/api/respond.ts";

export const dynamic = "force-dynamic";

export async function GET(): Promise<Response> {
  return getHost()
    .checkHealth()
    .then(() => Response.json({ status: "ok" }), errorResponse);
}
