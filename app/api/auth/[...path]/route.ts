import { getHost } from "@/lib/api/host.ts";
import { errorResponse } from "@/lib/api/respond.ts";

async function handle(
  request: Request,
  { params }: { params: Promise<{ path: string[] }> },
): Promise<Response> {
  return getHost()
    .authenticate(request, (await params).path.join("/"))
    .catch(errorResponse);
}

export { handle as GET, handle as POST };
