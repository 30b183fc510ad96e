import { openApiDocument } from "@/lib/api/openapi.ts";

export const dynamic = "force-dynamic";

/** Open to all: it describes the program, and holds nothing of the catalog. */
export function GET(): Response {
  return Response.json(openApiDocument());
}
