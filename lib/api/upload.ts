import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import type { Context } from "../services/context.ts";
import { uploadFile } from "../services/imports/upload.ts";

export async function receiveUpload(request: Request, context: Context, importId: string): Promise<Response> {
  const name = new URL(request.url).searchParams.get("name")?.replaceAll("\0", "") || "upload";
  const body = request.body ? Readable.fromWeb(request.body as ReadableStream) : Readable.from([]);
  await uploadFile(context, importId, name, body);
  return Response.json({ name });
}
