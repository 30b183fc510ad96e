import { digest } from "../digest.ts";
import type { Context } from "../services/context.ts";
import { exportRelease } from "../services/releases/export.ts";

export async function download(
  request: Request,
  context: Context,
  fixed: { format?: "bundle" },
): Promise<Response> {
  const asked = [...new URL(request.url).searchParams].filter(([, value]) => value !== "");
  const { name, text } = await exportRelease(context, { ...Object.fromEntries(asked), ...fixed });
  const etag = `"${digest(text, 32)}"`;
  const headers = { etag, "cache-control": "private, no-cache" };
  // `includes`, since a proxy that compresses hands the tag back weakened.
  if (request.headers.get("if-none-match")?.includes(etag))
    return new Response(null, { status: 304, headers });
  return new Response(text, {
    headers: {
      ...headers,
      "content-type": `${name.endsWith(".json") ? "application/json" : "text/plain"}; charset=utf-8`,
      "content-length": String(Buffer.byteLength(text)),
      "content-disposition": `attachment; filename="${name}"`,
    },
  });
}
